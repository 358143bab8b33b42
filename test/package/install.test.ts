import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { devNull } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { neededJobs } from "../../functions/core/job.ts";
import { parseConfig } from "../../functions/setup.ts";
import { caller } from "../support/callers.ts";
import { playDeucesWild, playHoldem } from "../support/rounds.ts";
import { scratchFolder } from "../support/serve.ts";
import { system } from "../support/system.ts";
import { compile, exportsOf, STRICT } from "./compiler.ts";
import { itHasDeclarationsThatStandAlone } from "./declarations.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const { devDependencies } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
const QUIETLY = ["--prefer-offline", "--no-audit", "--no-fund"];
const scratch = scratchFolder();
const clone = join(scratch, "clone");
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

/** Without what `npm run` adds, which would point another npm back at this project, and with no way to an AWS account. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(npm_(package|lifecycle|config_local)|AWS_)/.test(name)),
  ),
  AWS_CONFIG_FILE: devNull,
  AWS_SHARED_CREDENTIALS_FILE: devNull,
  AWS_EC2_METADATA_DISABLED: "true",
};

async function run(cwd, command, ...args) {
  const { stdout } = await promisify(execFile)(command, args, { cwd, env, maxBuffer: 1 << 26 }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

/** A repository of the working tree as it stands, with nothing installed or built. */
beforeAll(async () => {
  const listed = await run(ROOT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const file of listed.split("\0").filter((name) => name && existsSync(join(ROOT, name))))
    cpSync(join(ROOT, file), join(clone, file));
  await run(clone, "git", "init", "--quiet");
  await run(clone, "git", "add", ".");
  await run(clone, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", "Test");
});

const tarball = () =>
  join(
    scratch,
    readdirSync(scratch).find((name) => name.endsWith(".tgz")),
  );

async function packed() {
  await run(clone, process.execPath, "scripts/ready.mjs");
  await run(clone, "npm", "pack", "--pack-destination", scratch);
  return tarball();
}

/** Runs the installed `croupier serve` while `use` does. */
async function whileServing(folder, use) {
  const options = { cwd: folder, stdio: ["ignore", "pipe", "inherit"] };
  const child = spawn(join(folder, "node_modules/.bin/croupier"), ["serve", "--port", "0", "--json"], options);
  const exited = once(child, "close");
  try {
    const [announcement] = await Promise.race([once(createInterface(child.stdout), "line"), exited]);
    await use(JSON.parse(announcement).url);
  } finally {
    child.kill();
    await exited;
  }
}

function installed(name, source) {
  const folder = join(scratch, name);
  beforeAll(async () => {
    mkdirSync(folder);
    await run(folder, "npm", "install", "--prefix", folder, ...QUIETLY, await source());
  });

  it("serves its pages and plays a round of each game, without CDK", async () => {
    for (const unwanted of ["aws-cdk-lib", "constructs", "cdk-nag"])
      expect(existsSync(join(folder, "node_modules", unwanted)), unwanted).toBe(false);
    await whileServing(folder, async (url) => {
      for (const page of ["/", "/office/", "/reference/"]) {
        const [, script] = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(url + page)).text());
        const { status, headers } = await fetch(url + script);
        expect([status, headers.get("content-type")]).toEqual([200, expect.stringContaining("javascript")]);
      }
      const guest = caller(url, (await caller(url).post("/guests")).token);
      for (const play of [playHoldem, playDeucesWild]) expect((await play(guest)).round.status).toBe("settled");
    });
  });
  return folder;
}

it("synthesizes on a fresh clone, with no credentials", async () => {
  await run(clone, "npm", "run", "synth");
  const { Outputs } = JSON.parse(readFileSync(join(clone, "cdk.out/croupier-trial.template.json"), "utf8"));
  expect(Outputs).toHaveProperty("CroupierUrl");
});

describe("installed from a git URL", () => {
  installed("from-git", async () => `git+${pathToFileURL(clone)}`);
});

describe("installed from npm pack", () => {
  const folder = installed("from-pack", packed);

  const tool = (name, ...args) => run(folder, join(ROOT, "node_modules/.bin", name), ...args);

  it("passes publint", async () => {
    expect(await tool("publint", "run", tarball(), "--strict")).toContain("All good!");
  });

  // The profile `esm-only` would skip node10 as well. This leaves out only the finding that the package has no CommonJS.
  it("passes attw under every module resolution", async () => {
    const report = await tool("attw", tarball(), "--profile", "strict", "--ignore-rules", "cjs-resolves-to-esm");
    expect(report).toContain("No problems found");
  });

  itHasDeclarationsThatStandAlone(folder);

  /** Type-checks files strictly, and writes their JavaScript beside them. */
  async function tsc(files, skipLibCheck) {
    const compilerOptions = { strict: true, module: "nodenext", target: "es2023", types: ["node"], skipLibCheck };
    writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions, files }));
    await tool("tsc");
  }

  async function consume(name, { args = [], skipLibCheck }) {
    cpSync(new URL(`consumer/${name}.mts`, import.meta.url), join(folder, `${name}.mts`));
    await tsc([`${name}.mts`], skipLibCheck);
    return JSON.parse(await run(folder, process.execPath, `${name}.mjs`, ...args));
  }
  const add = (...names) =>
    run(
      folder,
      "npm",
      "install",
      "--prefix",
      folder,
      ...QUIETLY,
      ...names.map((name) => `${name}@${devDependencies[name]}`),
    );

  it("exports the domain and the client, with types", async () => {
    await add("@types/node");
    await whileServing(folder, async (url) => {
      expect(await consume("player", { args: [url], skipLibCheck: false })).toEqual({
        category: "straight",
        status: "settled",
        fair: true,
      });
    });
  });

  it("runs the manual's examples, which print what it says", async () => {
    await add("@types/node", "@types/ws");
    const examples = ["casinos/client", "games/library"].flatMap((page) => {
      const text = readFileSync(join(folder, "node_modules/croupier-rgs/docs", `${page}.md`), "utf8");
      const blocks = [...text.matchAll(/```ts\n(.*?)```(?:\s+```text\n(.*?)```)?/gs)];
      expect(blocks, page).not.toEqual([]);
      return blocks.map(([, code, printed], index) => ({
        name: `${page.replace("/", "-")}-${index + 1}`,
        code,
        printed,
      }));
    });
    await whileServing(folder, async (url) => {
      for (const { name, code } of examples)
        writeFileSync(join(folder, `${name}.mts`), code.replaceAll("http://127.0.0.1:3000", url));
      await tsc(
        examples.map(({ name }) => `${name}.mts`),
        false,
      );
      for (const { name, printed } of examples) {
        const command = `CROUPIER_TOKEN=$(node_modules/.bin/croupier token) "$0" ${name}.mjs`;
        expect(await run(folder, "sh", "-c", command, process.execPath), name).toBe(printed);
      }
    });
  });

  it("writes a game whose types check, whose test passes, and in which check-game finds no fault", async () => {
    const croupier = (...args) => run(folder, join(folder, "node_modules/.bin/croupier"), ...args);
    await croupier("new-game", "dice");
    const { complaints } = compile(folder, ["dice/index.js"], {
      ...STRICT,
      allowJs: true,
      noEmit: true,
    });
    expect(complaints()).toBe("");
    expect(await run(join(folder, "dice"), process.execPath, "--test", "--test-reporter=tap")).toContain("# pass 2");
    expect(await croupier("check-game", "dice", "--rounds", "5000")).toMatch(/^No fault found/);
  });

  it("lists in docs/games/library.md all that the domain exports", async () => {
    const page = readFileSync(join(folder, "node_modules/croupier-rgs/docs/games/library.md"), "utf8");
    const path = join(folder, "node_modules/croupier-rgs/dist/domain/index.d.ts");
    const names = Object.keys(exportsOf(compile(folder, [path], STRICT).program, path));
    expect(names.filter((name) => !new RegExp(`\`${name}[\`(]`).test(page))).toEqual([]);
  });

  it("exports the construct, which bundles its functions from the package", async () => {
    await add("aws-cdk-lib", "constructs");
    const { Resources } = await consume("stack", { skipLibCheck: true });
    const bundles = Object.values(Resources)
      .filter(({ Properties }) => Properties?.Environment?.Variables.POWERTOOLS_SERVICE_NAME)
      .map(({ Properties }) => Properties.Code.S3Key.replace(".zip", ""));
    const ofJobs = neededJobs(system.jobs, parseConfig({})).filter(({ runsIn }) => !runsIn);
    expect(bundles).toHaveLength(7 + ofJobs.length);
    // Those that run jobs have one bundle.
    expect(new Set(bundles).size).toBe(8);
    for (const hash of bundles) expect(readdirSync(join(folder, "cdk.out", `asset.${hash}`))).toContain("index.mjs");
  });
});
