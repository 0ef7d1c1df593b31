/** Runs in the browser: times the game tree and a board full of numbers, with no server. */
import type { NodeView } from "../../src/api/generated";
import { mountFlatBoard } from "../../src/flat";
import { childrenOf } from "../../src/game/tree";
import { TreeLayout } from "../../src/tree/layout";
import { TreeView } from "../../src/tree/view";

const NODES = 50_000;
/** Each node's parent. The bushy tree forks at random, as a dictionary of openings does. */
const SHAPES = {
  deep: (node: number) => node - 1,
  wide: () => 0,
  bushy: (node: number) => (node % 5 ? node - 1 : Math.floor(node * ((node * 0.618034) % 1))),
};

/** The median, in milliseconds. Reading a pixel back makes the canvas finish its drawing. */
function timed(times: number, act: (turn: number) => unknown, canvas?: HTMLCanvasElement): string {
  const spans = Array.from({ length: times }, (_, turn) => {
    const start = performance.now();
    act(turn);
    canvas?.getContext("2d")?.getImageData(0, 0, 1, 1);
    return performance.now() - start;
  });
  return `${spans.sort((a, b) => a - b)[times >> 1]?.toFixed(1)} ms`;
}

function timeTree([name, parentOf]: [string, (node: number) => number]): string {
  const nodes: NodeView[] = [];
  for (let index = 0; index < NODES; index++) {
    const parent = index > 0 ? parentOf(index) : null;
    const moveNumber = (nodes[parent ?? -1]?.moveNumber ?? -1) + 1;
    const move = { colour: moveNumber % 2 ? "black" : "white", point: 0 } as const;
    const prisoners = { black: 0, white: 0 };
    nodes.push({
      parent,
      move,
      moveNumber,
      added: [],
      removed: [],
      comment: index % 7 ? "" : "!",
      prisoners,
    });
  }
  const children = childrenOf(nodes);
  const line: number[] = [];
  for (let at: number | null = NODES - 1; at !== null; at = nodes[at]?.parent ?? null)
    line.push(at);
  line.reverse();
  const canvas = document.body.appendChild(document.createElement("canvas"));
  Object.assign(canvas.style, { width: "320px", height: "144px" });
  const view = new TreeView(canvas, () => {});
  const step = (turn: number) => {
    view.show({ nodes, children, line, current: line.at(-1 - (turn % line.length)) ?? 0 });
    view.draw();
  };
  const scroll = () => {
    view.scrollBy(-7, -7);
    view.draw();
  };
  const layout = timed(9, () => new TreeLayout(children));
  const report = `${name}: layout ${layout}, a step ${timed(101, step, canvas)}, a redraw ${timed(101, scroll, canvas)}`;
  view.dispose();
  canvas.remove();
  return report;
}

function timeNumbers(): string {
  const frames: FrameRequestCallback[] = [];
  globalThis.requestAnimationFrame = (draw) => frames.push(draw);
  const view = mountFlatBoard(document.body, {}, { sound: false });
  const stones = Array.from({ length: 361 }, (_, point) => (point % 2 ? "white" : "black"));
  const grid = { width: 19, height: 19, starPoints: [] };
  const numbers = stones.map((_, point) => ({ point, text: `${((point * 7) % 361) + 1}` }));
  const [bare, numbered] = [[], numbers].map((labels) => {
    const draw = () => {
      view.setState({ grid, stones, labels });
      frames.pop()?.(0);
    };
    return timed(31, draw, document.querySelector("canvas") ?? undefined);
  });
  return `a full flat board: ${bare}, with 361 numbers ${numbered}`;
}

declare global {
  var timings: () => string[];
}

globalThis.timings = () => [...Object.entries(SHAPES).map(timeTree), timeNumbers()];
