import { defineConfig } from "vitest/config";

/** The tests of the bundles once more, under AWS's runtime interface client and against AWS's DynamoDB Local. */
export default defineConfig({
  test: {
    include: ["test/infra/bundles.test.ts"],
    globalSetup: ["test/lambda/install.ts"],
    env: { AWS_EC2_METADATA_DISABLED: "true" },
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
