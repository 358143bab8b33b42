import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const PAGES = readdirSync(join(ROOT, "docs"), { recursive: true })
  .filter((name) => name.endsWith(".md"))
  .map((name) => join("docs", name));

const proseOf = (page) => readFileSync(join(ROOT, page), "utf8").replace(/^ *```.*?^ *```/gms, "");

/** The anchors that GitHub gives a page's headings. A heading that is repeated gets a number. */
function anchorsOf(page) {
  const slugs = [...proseOf(page).matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, "")
      .replaceAll(" ", "-"),
  );
  return slugs.map((slug, place) => {
    const earlier = slugs.slice(0, place).filter((each) => each === slug).length;
    return earlier === 0 ? slug : `${slug}-${earlier}`;
  });
}

/** A page's relative links and images. */
function linksOf(page) {
  const prose = proseOf(page).replace(/`[^`\n]*`/g, "");
  return [...prose.matchAll(/\]\((?![a-z]+:)([^)#\s]*)(?:#([^)\s]*))?\)/g)].map(([, path, anchor]) => ({
    page,
    file: path ? join(dirname(page), path) : page,
    anchor,
  }));
}

it("every relative link in the README and the manual leads to a file, and to a heading if it names one", () => {
  const links = ["README.md", "CHANGELOG.md", ...PAGES].flatMap(linksOf);
  const leadsSomewhere = ({ file, anchor }) =>
    existsSync(join(ROOT, file)) && (anchor === undefined || anchorsOf(file).includes(anchor));

  expect(links).toContainEqual({
    page: "docs/playing/README.md",
    file: "docs/auditing/fairness.md",
    anchor: "commitments",
  });
  expect(links.filter((link) => !leadsSomewhere(link))).toEqual([]);
});

it("the manual's front page lists every page", () => {
  const listed = ["docs/README.md", ...linksOf("docs/README.md").map(({ file }) => file)];
  expect(PAGES.filter((page) => !listed.includes(page))).toEqual([]);
});
