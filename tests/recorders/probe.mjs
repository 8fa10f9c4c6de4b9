// The probe that test_recorders.py describes.
import { setTimeout } from "node:timers/promises";

import { Recorder } from "../../recorders/feelforce.mjs";

const where = process.argv[2];
const [frames, agents, pause] = process.argv.slice(3).map(Number);
const trace = new Recorder("unity", /^\d+$/.test(where) ? { port: Number(where) } : { file: where });
let spent = 0;
let gain = 0.5;
for (let frame = 0; frame < frames; ++frame) {
  const start = performance.now();
  gain = trace.param("gain", gain, 0, 20);
  for (let agent = 0; agent < agents; ++agent) {
    const position = { x: frame + 1 / 3, y: agent, z: 1.25e-9 };
    const forces = { seek: { x: NaN, y: Infinity, z: -2.5 } };
    trace.agent(frame / 60, `Jörg "${agent}"\\`, position, { velocity: position, gain, forces });
  }
  spent += performance.now() - start;
  await setTimeout(pause);
}
trace.close();
console.log(`dropped ${trace.dropped} microseconds ${Math.round(spent * 1000)}`);
