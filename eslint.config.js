import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/"] },
  js.configs.recommended,
  { ignores: ["web/"], languageOptions: { globals: globals.node } },
  { files: ["web/**", "tests/web/**"], languageOptions: { globals: globals.browser } },
];
