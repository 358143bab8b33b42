import * as z from "zod";

type Overrides<Shape extends z.ZodRawShape> = {
  [Name in keyof Shape]: z.ZodExactOptional<z.ZodType<z.output<Shape[Name]>, z.input<Shape[Name]>>>;
};

/** The same settings with no defaults, so that one which is left out can be told from one which is given. */
export function overridesOf<Shape extends z.ZodRawShape>(shape: Shape): Overrides<Shape> {
  const optional = Object.entries(shape).map(([name, field]) => {
    const hasDefault = field instanceof z.ZodDefault || field instanceof z.ZodPrefault;
    return [name, z.exactOptional(hasDefault ? field.unwrap() : field)];
  });
  return Object.fromEntries(optional);
}
