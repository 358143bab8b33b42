const only = (name, comment, from, allowed) => ({
  name,
  comment,
  severity: "error",
  from: { path: from },
  to: { pathNot: allowed },
});

/**
 * Each layer may import those before it, and none after, not even for a type. So no two folders can form a circle.
 * A layer is a pattern under `root`, and a file belongs to the last one that it matches.
 */
const layered = (root, layers) =>
  layers.slice(0, -1).map((layer, place) => {
    const later = layers.slice(place + 1).map((each) => `^${root}(${each})`);
    return {
      name: `layers-of-${root.replaceAll("/", "-")}${place + 1}`,
      comment: `From the bottom: ${layers.join(", ")}`,
      severity: "error",
      from: { path: `^${root}(${layer})`, pathNot: later },
      to: { path: later },
    };
  });

const GAME = "^(domain|functions|web|cli)/games/([^/]+)/";
const FEATURE = "^functions/features/";
const FEATURE_INDEX = "^functions/features/[^/]+/index\\.ts$";

module.exports = {
  forbidden: [
    only("domain-is-pure", "The domain does no I/O and runs in a browser.", "^domain/", [
      "^domain/",
      "^node_modules/(zod|canonicalize|@noble/hashes|temporal-polyfill)/",
    ]),
    ...layered("domain/", [
      "[^/]+\\.ts|cards/|fairness/",
      "odds/|log/",
      "account/",
      "games/|packaged/",
      "games/[^/]+/",
      "games/(built-in|schemas|switch-view)\\.ts",
      "books/",
      "audit/|feed/",
      "index\\.ts",
    ]),
    only(
      "protection-stands-alone",
      "The account uses these rules, and they know nothing of it.",
      "^domain/account/protection/",
      "^(?!domain/account/[^/]+$)",
    ),
    ...layered("functions/", [
      "store/",
      "core/",
      "features/",
      "games/",
      "(system|funding|game-packages|game-web-files)\\.ts",
      "(setup|lambda-runtime|lambda-system)\\.ts|handlers/",
    ]),
    {
      name: "a-feature-is-reached-through-its-index",
      severity: "error",
      from: { path: "^functions/features/([^/]+)/" },
      to: { path: FEATURE, pathNot: ["^functions/features/$1/", FEATURE_INDEX] },
    },
    {
      name: "other-code-uses-a-features-index",
      comment: "system.ts alone takes what each feature adds, from its feature.ts.",
      severity: "error",
      from: { path: "^(functions|cli|infra)/", pathNot: [FEATURE, "^functions/system\\.ts$"] },
      to: { path: FEATURE, pathNot: FEATURE_INDEX },
    },
    {
      name: "audit-and-recovery-know-no-feature",
      comment: "Each feature hands them its checks and repairs, as the `integrity` of its feature.ts.",
      severity: "error",
      from: { path: "^functions/features/(audit|recovery)/" },
      to: { path: FEATURE, pathNot: "^functions/features/$1/" },
    },
    {
      name: "no-circle-of-features",
      severity: "error",
      scope: "folder",
      from: { path: "^functions/features/[^/]+$" },
      to: { circular: true },
    },
    ...layered("cli/", [
      "[^/]+\\.ts|output/",
      "local/",
      "connections/|games/",
      "games/[^/]+/",
      "games/built-in\\.ts",
      "books/|odds/|packages/|operations/|platform/|log/",
      "audit/",
      "commands/",
      "main\\.ts",
    ]),
    ...layered("web/", [
      "words/|icon",
      "page/",
      "drawn/",
      "play/",
      "games/",
      "games/registry\\.ts",
      "player/|office/|reference/",
    ]),
    {
      name: "a-game-imports-no-other-game",
      severity: "error",
      from: { path: GAME },
      to: { path: GAME, pathNot: "^[^/]+/games/$2/" },
    },
    {
      name: "only-a-registry-imports-a-game",
      comment: "The package's entry points name the games too, since they export their parts.",
      severity: "error",
      from: {
        path: "^(domain|functions|infra|cli|web)/",
        pathNot: [GAME, "/games/(registry|built-in|on-demand)\\.tsx?$", "^domain/index\\.ts$"],
      },
      to: { path: GAME },
    },
    {
      name: "pages-are-given-the-games",
      severity: "error",
      from: { path: "^web/", pathNot: "^web/[^/]+/main\\.tsx$" },
      to: { path: "^web/games/registry\\.ts$" },
    },
    {
      name: "only-an-entry-point-names-the-built-in-games",
      comment: "All other code is given its games.",
      severity: "error",
      from: {
        pathNot: "^(functions/(handlers/|(setup|lambda-system)\\.ts)|cli/(main|games/built-in)\\.ts|domain/index\\.ts)",
      },
      to: { path: "^(domain|functions|cli)/games/(built-in|on-demand)\\.ts$", dependencyTypesNot: ["type-only"] },
    },
    {
      name: "functions-look-inward",
      severity: "error",
      from: { path: "^functions/" },
      to: { path: "^(infra|cli|client|web)/" },
    },
    {
      name: "only-the-store-knows-aws",
      severity: "error",
      from: { pathNot: "^functions/store/" },
      to: { path: "^node_modules/@aws-sdk/" },
    },
    {
      name: "only-infra-needs-cdk",
      severity: "error",
      from: { pathNot: "^infra/" },
      to: { path: "^(infra/|node_modules/(aws-cdk-lib|constructs|cdk-nag)/)" },
    },
    {
      name: "pages-use-the-public-api",
      comment: "They may share the server's types, and none of its code.",
      severity: "error",
      from: { path: "^(web|client)/" },
      to: { path: "^(functions|cli)/", dependencyTypesNot: ["type-only"] },
    },
    {
      name: "no-cycles",
      severity: "error",
      from: {},
      to: { circular: true },
    },
    {
      name: "resolvable",
      severity: "error",
      from: {},
      to: { couldNotResolve: true, dependencyTypesNot: ["type-only"] },
    },
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default"] },
  },
};
