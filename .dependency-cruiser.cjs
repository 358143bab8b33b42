const only = (name, comment, from, allowed) => ({
  name,
  comment,
  severity: "error",
  from: { path: from },
  to: { pathNot: allowed },
});

module.exports = {
  forbidden: [
    only("domain-is-pure", "The domain does no I/O and runs in a browser.", "^domain/", [
      "^domain/",
      "^node_modules/(zod|canonicalize|@noble/hashes|@date-fns/tz)/",
    ]),
    {
      name: "functions-look-inward",
      severity: "error",
      from: { path: "^functions/" },
      to: { path: "^(infra|cli|client|web)/" },
    },
    {
      name: "only-the-store-knows-dynamodb",
      severity: "error",
      from: { pathNot: "^functions/store/" },
      to: { path: "^node_modules/@aws-sdk/(client|lib)-dynamodb/" },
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
      to: { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } },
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
