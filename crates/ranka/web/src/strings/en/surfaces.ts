import type { ModelStage } from "../../api/generated";
import { count } from "./count";

export const surfaces = {
  shapes: {
    cube: {
      name: "Cube",
      plays: "No edge to lean on. Its eight corners have only three liberties each.",
      size: (n: number) => `${n} along each edge`,
    },
    sphere: {
      name: "Globe",
      plays: "A cube blown round: all middle, but for eight points with three liberties.",
      size: (n: number) => `${n} along a quarter turn`,
    },
    torus: {
      name: "Torus",
      plays: "Every point is a centre point, so territory is dear. It can also be played flat.",
      size: (n: number) => `${n}×${n}`,
    },
    cylinder: {
      name: "Cylinder",
      plays: "Two edges and no corners: sides that go on for ever. It can also be played flat.",
      size: (n: number) => `${n}×${n}`,
    },
    mobius: {
      name: "Möbius band",
      plays: "One long edge and one face. Follow a side, and you come home on the other.",
      size: (n: number) => `${n} across the band`,
    },
  },
  gallery: {
    heading: "Go on any surface",
    boards: "Board",
    size: "Size",
    sizes: { small: "Small", standard: "Standard", any: "Any size" },
    anySize: "Size of the board",
    points: (points: number) => count(points, "point"),
    measure: (points: number, size: string) => `${count(points, "point")}, ${size}`,
    numbered: (shape: string, size: string) => `${shape} ${size}`,
    sized: (board: string, points: number) => `${board}, ${count(points, "point")}`,
    play: "Play on this board",
    newGame: (board: string) => `New game: ${board}`,
  },
  model: {
    name: "Model",
    card: "Your own model",
    plays: "Play on the corners of a 3D model: an OBJ, STL, PLY, GLB or glTF file.",
    choose: "Choose a file",
    chooseAnother: "Choose another file",
    another: "Another file",
    drop: "Or drop one anywhere on this page.",
    stages: {
      waiting: "Waiting for its turn…",
      reading: "Reading the model…",
      remeshing: "Laying out the lines…",
    } satisfies Record<ModelStage, string>,
    asDrawn: (points: number) => `As drawn, with ${count(points, "point")}`,
    remeshed: (points: number) =>
      `The file has ${count(points, "point")}. This board follows its shape with new, evenly spaced lines.`,
    about: (points: number) => `about ${count(points, "point")}`,
    failed: "This model cannot be played on",
    forgotten: "Ranka no longer has this model. Choose its file again.",
  },
};
