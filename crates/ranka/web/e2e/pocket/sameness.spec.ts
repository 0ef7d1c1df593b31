/** The offline app against the server and the native engine. */
import { BINARY } from "../support/server";
import { expect, measure, test } from "./support";

type Ask = (method: string, path: string, body?: string) => Promise<string>;

const COLLECTION = `
(;SZ[9]GN[Tea]PB[Héron]BR[5k]PW[Crane]DT[2020-05-03]RE[B+R];B[ee];W[cc])
(;PB[Crane]PW[héron]WR[2k]DT[2023]RE[B+2.5];B[pd])
(;PB[Wren]PW[Kite]DT[2021-02]RE[0];B[dd])
(;SZ[13]PB[Kite]PW[Héron Jr]RE[W+T];B[dd])
(;PB[Wren]DT[2019];B[dp])
(;SZ[9]GN[Tea]PB[Héron]BR[5k]PW[Crane]DT[2020-05-03]RE[B+R];B[ee];W[cc])`;

const SEARCHES = `order=newest order=oldest order=unfinished limit=2&offset=1 player=hero
  player="heron" title=tea from=2020&to=2021 to=2020-05 board=9x9 by=time result=black result=white
  result=draw result=none result=won result=lost player=heron&result=won player=crane&result=lost
  from=soon`.split(/\s+/);

/** Every answer to one visit, without the ids and the times. */
async function transcript(ask: Ask): Promise<string[]> {
  const answers: string[] = [];
  async function note(method: string, path: string, body?: object | string) {
    const text = await ask(method, path, typeof body === "object" ? JSON.stringify(body) : body);
    const line = `${path} ${text}`.replace(/[0-9a-f]{32}/g, "ID");
    answers.push(line.replace(/"(created|updated)At":\d+|"seats":\{.*?\}/g, ""));
    return text;
  }
  await ask("POST", "/api/imports?name=club.sgf", COLLECTION);
  const made = async (path: string, body?: object | string) =>
    `/api/games/${JSON.parse(await note("POST", path, body)).id}`;

  const game = await made("/api/games", { board: "5" });
  for (const [number, at] of ["C3", "C4", "C4", "D4"].entries()) {
    await note("POST", `${game}/moves`, { number: Math.min(number + 1, 3), at });
  }
  await note("PATCH", game, { title: "Short" });
  const views = [
    "",
    "/overlays",
    "/preview?at=B4",
    "/turn?node=1",
    "/diagram",
    "/sgf",
    "/original",
  ];
  for (const view of views) await note("GET", game + view);
  const copy = await made(`${game}/copy?node=2`);
  await note("GET", `${copy}/variation?node=1`);
  await note("DELETE", copy);
  await note("GET", copy);

  const adaptive = { board: "5", opponent: "engine", colour: "black", level: 4, adaptive: true };
  await note("POST", `${await made("/api/games", adaptive)}/actions`, { type: "resign" });
  await note("POST", "/api/adaptive", { board: "5" });
  await note("POST", "/api/files?name=again.sgf", "(;PB[Wren]DT[2019];B[dp])");
  await note("POST", "/api/files?name=notes.txt", "tea");

  for (const search of SEARCHES) await note("GET", `/api/games?${search.replaceAll('"', "%22")}`);
  for (const rest of ["players", "players?name=r", "players?ranked=true", "boards"]) {
    await note("GET", `/api/library/${rest}`);
  }
  for (const player of ["heron", "Wren", "Crame"])
    await note("GET", `/api/library/ratings?player=${player}`);
  await note("GET", "/api/boards/cube%3A2");
  return answers;
}

test("it answers as the server does", async ({ pocket: table, server, request }) => {
  await request.get(server.hostLink);
  const served = await transcript(async (method, path, data) =>
    (await request.fetch(server.origin + path, { method, data: data && Buffer.from(data) })).text(),
  );
  expect(served.join()).toContain('{"level":3,"last":{"level":4,"won":false}}');
  expect(served.join()).toContain('"total":7');
  expect(await transcript((...words) => table.ask(...words))).toEqual(served);
});

test("its network agrees with the native one within 0.001", async ({ pocket: table }) => {
  const program = BINARY.replace(/ranka(\.exe)?$/, "examples/measure$1");
  for (const board of ["19", "cube:5"]) {
    const { browser, compared, gap } = await measure(table, program, board);
    expect([browser.kernels, compared > 10_000]).toEqual(["WebAssembly SIMD", true]);
    expect(gap).toBeLessThan(0.001);
  }
});
