import { compile } from "./compile.mjs";
import { buildPages } from "./pages.mjs";

await compile();
await buildPages();
