import { compile } from "../../scripts/compile.mjs";

// Tests of the command line run the same compiled files that users run.
export const setup = () => compile();
