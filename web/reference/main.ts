import "./reference.css";
import type { Document } from "../../functions/features/openapi/schema.ts";

declare const SwaggerUIBundle: (options: object) => void;
type System = { React: { createElement(component: unknown, props: object | null, child?: unknown): unknown } };
type ByTag = { keys(): Iterable<string>; filter(keep: (operations: unknown, tag: string) => boolean): ByTag };
type ListProps = { specSelectors: { taggedOperations(): ByTag } };

const SOURCE = "/v1/openapi.json";

/** Swagger UI reads none of our extensions. So the topics become its tags, and each error code is given its meaning. */
function forSwagger(api: Document): object {
  const meanings = api.components.schemas.ProblemCode?.["x-enumDescriptions"] ?? {};
  const operations = Object.values(api.paths).flatMap((methods) => Object.values(methods));
  for (const answer of operations.flatMap(({ responses }) => Object.values(responses))) {
    const codes = answer["x-codes"]?.map((code) => `- \`${code}\`: ${meanings[code]}`);
    if (codes) answer.description = codes.join("\n");
  }
  const tags = new Map<string, { name: string; description: string }>();
  for (const { name: reader, description, "x-displayName": title } of api.tags) {
    for (const operation of operations.filter((each) => each.tags.includes(reader))) {
      const name = `${title}: ${operation["x-topic"]}`;
      operation.tags = [name];
      tags.set(name, { name, description });
    }
  }
  return { ...api, tags: [...tags.values()] };
}

/** Swagger UI puts a link inside each operation's button, which screen readers cannot reach. The button does its work. */
const withoutNestedLinks = ({ React }: System): object => ({
  components: { DeepLink: ({ text }: { text: string }) => React.createElement("span", null, text) },
});

/** Of a list with 150 rows, Swagger UI draws only those in sight, and the browser's search misses the rest. */
const listForEachTag = {
  wrapComponents: {
    operations:
      (List: unknown, { React }: System) =>
      (props: ListProps) => {
        const all = props.specSelectors.taggedOperations();
        return [...all.keys()].map((key) => {
          const taggedOperations = (): ByTag => all.filter((_, tag) => tag === key);
          return React.createElement(List, {
            ...props,
            key,
            specSelectors: { ...props.specSelectors, taggedOperations },
          });
        });
      },
  },
};

/** What Swagger UI's markup lacks for a screen reader: a selector, an attribute and its value. */
const ARIA = [
  [".information-container", "role", "banner"],
  [".scheme-container", "role", "complementary"],
  [".filter-container", "role", "search"],
  ["#servers", "aria-label", "Server"],
  [".opblock-tag", "aria-level", "2"],
  [".opblock h4", "aria-level", "3"],
  [".responses-table", "role", "table"],
] as const;

new MutationObserver(() => {
  for (const [selector, name, value] of ARIA) {
    for (const element of document.querySelectorAll(selector)) element.setAttribute(name, value);
  }
}).observe(document.body, { childList: true, subtree: true });

async function show(): Promise<void> {
  const answer = await fetch(SOURCE);
  if (!answer.ok) throw new Error(`It answered ${answer.status}.`);
  SwaggerUIBundle({
    spec: forSwagger(await answer.json()),
    dom_id: "#reference",
    plugins: [withoutNestedLinks, listForEachTag],
    deepLinking: true,
    filter: true,
    defaultModelsExpandDepth: -1,
    defaultModelRendering: "model",
  });
}

const status = document.querySelector("[role=status]");
status?.replaceChildren("Loading…");
show().catch(({ message }: Error) =>
  status?.replaceChildren(`${SOURCE} could not be read. ${message} Reload to try again.`),
);
