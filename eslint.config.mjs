import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["build/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: { curly: "error", eqeqeq: "error", "max-len": ["error", 120], "prefer-const": "error" },
  },
  ...typescript.configs.strict.map((config) => ({ ...config, files: ["web/**/*.ts"] })),
  {
    files: ["web/**/*.ts"],
    rules: { "@typescript-eslint/explicit-function-return-type": "error" },
  },
];
