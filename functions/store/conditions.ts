/** A test of one attribute of a stored item. An attribute that is missing fails every comparison. */
type Condition =
  | readonly [attribute: string, is: "missing"]
  | readonly [attribute: string, is: "=" | "<" | "<=" | ">", value: unknown];

/** What `anyOf` and `allOf` make of conditions. Code outside the store passes it along unopened. */
export interface Guard {
  ConditionExpression: string;
  ExpressionAttributeNames: Record<string, string>;
  ExpressionAttributeValues?: Record<string, unknown>;
}

function expressed(conditions: readonly Condition[], joint: "AND" | "OR"): Guard {
  const terms = conditions.map(([name, is], place) =>
    is === "missing" ? `attribute_not_exists(#${name})` : `#${name} ${is} :${place}`,
  );
  const values = conditions.flatMap(([, is, value], place) => (is === "missing" ? [] : [[`:${place}`, value]]));
  return {
    ConditionExpression: terms.join(` ${joint} `),
    ExpressionAttributeNames: Object.fromEntries(conditions.map(([name]) => [`#${name}`, name])),
    // DynamoDB refuses an empty map.
    ...(values.length > 0 && { ExpressionAttributeValues: Object.fromEntries(values) }),
  };
}

export const anyOf = (...conditions: Condition[]): Guard => expressed(conditions, "OR");
export const allOf = (...conditions: Condition[]): Guard => expressed(conditions, "AND");
