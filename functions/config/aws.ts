import * as z from "zod";

/** What only the CDK app reads. */
export const awsConfig = z.strictObject({});
