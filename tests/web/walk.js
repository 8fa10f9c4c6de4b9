// One pass through everything that only the browser's build has.
import assert from "node:assert/strict";
import { test } from "node:test";
import { withTab } from "./driver.js";

test("the page runs a scene, keeps an edit through a reload, saves it, shares it and opens a log", () =>
  withTab(async (tab, site) => {
    await tab.open(site);
    await tab.until(() => tab.number("step") > 10);
    await tab.press("Space");
    await tab.enter("kind.prey.max_speed", "3.5");
    await tab.press(".");
    await tab.picture("dodge");
    const [step, hash] = [tab.fact("step"), tab.fact("hash")];
    const link = await tab.copyLink();

    await tab.reload();
    assert.equal(tab.number("kind.prey.max_speed"), 3.5);
    await tab.press("Control+s");
    const saved = await tab.download(() => tab.click("picker done"));
    assert.equal(saved.name, "dodge.toml");
    assert.match(saved.bytes.toString(), /max_speed = 3\.5/);

    await tab.open(link);
    await tab.until(() => tab.fact("news").startsWith("This is the link's moment"));
    assert.deepEqual([tab.fact("step"), tab.fact("hash")], [step, hash]);

    await tab.drop("tests/fixtures/v1/trace.csv");
    await tab.click("log open");
    assert(tab.number("last-step") > 0);
    assert.equal(tab.fact("title"), "trace.csv – feelforce");
    assert.equal(tab.number("gl-error"), 0);
  }));
