import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { Agent, get, request } from "node:http";
import { text } from "node:stream/consumers";
import { scratchFolder, startServe } from "../test/support/serve.ts";
import { percentile, report } from "./measure.ts";

const CROWDS = [16, 160] as const;
const HANDS_PER_SPELL = 800;
/** The first is a warm-up. The order of the rest gives each crowd an equally full table. */
const SPELLS = [16, 16, 160, 160, 16] as const;

interface Tally {
  latencies: number[];
  errors: number;
  ms: number;
}

const newTally = (): Tally => ({ latencies: [], errors: 0, ms: 0 });

/** Node's plain client, because the load shares the machine's cores with the server. */
function post(agent: Agent, url: string, token: string, tally: Tally): Promise<{ round?: { id: string } }> {
  const start = performance.now();
  return new Promise((resolve, reject) => {
    const headers = { authorization: `Bearer ${token}`, "idempotency-key": randomUUID() };
    request(url, { method: "POST", agent, headers }, async (response) => {
      const body = await text(response);
      tally.latencies.push(performance.now() - start);
      if (response.statusCode !== 200) tally.errors++;
      resolve(JSON.parse(body));
    })
      .on("error", reject)
      .end();
  });
}

async function spell(url: string, tokens: readonly string[], tally: Tally): Promise<void> {
  const agent = new Agent({ keepAlive: true });
  // Players connect first. A busy Node accepts one connection per turn of its loop, which is not what is measured here.
  const connect = (): Promise<unknown> =>
    once(get(`${url}/v1/health`, { agent }), "response").then(([answer]) => text(answer));
  await Promise.all(tokens.map(connect));
  const start = performance.now();
  await Promise.all(
    tokens.map(async (token) => {
      for (let hand = 0; hand < HANDS_PER_SPELL / tokens.length; hand++) {
        const { round } = await post(agent, `${url}/v1/deuces-wild/machine/deal`, token, tally);
        if (round) await post(agent, `${url}/v1/deuces-wild/rounds/${round.id}/draw`, token, tally);
      }
    }),
  );
  tally.ms += performance.now() - start;
  agent.destroy();
}

export async function run(): Promise<void> {
  const data = scratchFolder();
  const server = await startServe(data);
  const tallies = { 16: newTally(), 160: newTally() };
  try {
    const tokens: string[] = [];
    while (tokens.length < Math.max(...CROWDS)) {
      const player = await server.player({ playerId: randomUUID() });
      await player.post("/deuces-wild/machine/insertCoins", { amount: 100_000 });
      tokens.push(player.token);
    }
    for (const [index, crowd] of SPELLS.entries())
      await spell(server.url, tokens.slice(0, crowd), index === 0 ? newTally() : tallies[crowd]);
  } finally {
    await server.stop();
    rmSync(data, { recursive: true });
  }

  console.log("croupier serve over HTTP, with its projector and timekeeper running");
  const perSecond = ({ latencies, ms }: Tally): number => (1000 * latencies.length) / ms;
  for (const crowd of CROWDS) {
    const [p50, p99] = [0.5, 0.99].map((share) => percentile(tallies[crowd].latencies, share).toFixed(0));
    console.log(
      `  ${String(crowd).padStart(4)} players: ${perSecond(tallies[crowd]).toFixed(0)} commands/s, p50 ${p50} ms, p99 ${p99} ms`,
    );
  }
  report("throughput, 160 / 16 players", perSecond(tallies[160]) / perSecond(tallies[16]), { atLeast: 0.8 });
  report("errors", tallies[16].errors + tallies[160].errors, { atMost: 0 });
}
