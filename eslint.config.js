import js from "@eslint/js";
import globals from "globals";

const RUN_BY_NODE = ["*.js", "**/*.mjs", "tests/js/**"];

export default [
  { ignores: [".venv", "build", "dist"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "max-lines": ["error", 350],
      "no-var": "error",
      "prefer-const": ["error", { destructuring: "all" }],
      "no-restricted-syntax": [
        "error",
        {
          selector: "MemberExpression[property.name=/^_/]",
          message: "Leaflet's private members may change in any release.",
        },
        {
          selector: "MemberExpression[property.name=/^(inner|outer|insertAdjacent)HTML$/]",
          message: "Users' text must never become markup.",
        },
      ],
    },
  },
  { files: RUN_BY_NODE, languageOptions: { globals: globals.node } },
  { ignores: RUN_BY_NODE, languageOptions: { globals: globals.browser } },
  { files: ["blastmap/render/map/**"], languageOptions: { globals: { L: "readonly" } } },
];
