import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: { curly: "error", eqeqeq: "error", "max-len": ["error", 120], "prefer-const": "error" },
  },
];
