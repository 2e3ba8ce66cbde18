import js from "@eslint/js";

export default [
  js.configs.recommended,
  // `tsc` finds undefined names, and knows the globals of Node.js.
  { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error" } },
];
