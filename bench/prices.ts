/*
 * List prices in us-east-1, without free tiers or volume discounts. They come from published copies of the pages
 * aws.amazon.com/<service>/pricing, for dynamodb, api-gateway, cloudfront, lambda, s3, kms, secrets-manager, cloudwatch
 * and xray, and have not been checked against a bill.
 */

/** Dollars for a million. */
export const PRICE = {
  writeUnits: 0.625,
  readUnits: 0.125,
  gateway: 1,
  /** A request, and the function that hands on the caller's address. */
  cloudFront: 1.1,
  invocations: 0.2,
  messages: 1,
  gbSeconds: 13.3334,
  fileReads: 0.4,
  keyRequests: 3,
  traces: 5,
  logKb: 0.5,
};

/** Dollars a month for a gigabyte. */
export const RENT = { table: 0.25, recovery: 0.2, s3: 0.023 };

/** Dollars a month for one. Each of a key's first two yearly rotations adds as much again. */
export const MONTHLY = { alarmMetric: 0.1, customMetric: 0.3, dashboard: 3, secret: 0.4, key: 1 };
