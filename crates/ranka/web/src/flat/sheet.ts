/**
 * The cells that the flat board draws. On an ordinary grid each is one point. Where two edges are
 * joined, a margin beyond each repeats the lines inside the other, and the seam can be slid.
 */
import { columnOf, isOnGrid, pointAcross, rowOf } from "../board/grid";
import type { Grid, Point } from "../board/view";

/** An index in a sheet's `cells`, row by row. */
export type Cell = number;

/** A number of columns and of rows. */
export interface Lines {
  readonly across: number;
  readonly down: number;
}

export const NO_LINES: Lines = { across: 0, down: 0 };

function marginFor(lines: number, joined = false): number {
  if (!joined) return 0;
  return lines < 5 ? 1 : lines < 13 ? 2 : 3;
}

export class Sheet {
  readonly cells: Grid;
  readonly margin: Lines;
  /** The point in each cell. */
  readonly points: readonly Point[];
  private readonly places: Cell[][];

  /** `slid` is how far the stones have been moved to the right and downwards. */
  constructor(
    readonly board: Grid,
    readonly slid = NO_LINES,
  ) {
    const across = marginFor(board.width, board.wrapsAcross);
    const down = marginFor(board.height, board.wrapsDown);
    const size = { width: board.width + 2 * across, height: board.height + 2 * down };
    this.margin = { across, down };
    this.points = Array.from({ length: size.width * size.height }, (_, cell) =>
      pointAcross(
        board,
        columnOf(size, cell) - across - slid.across,
        rowOf(size, cell) - down - slid.down,
      ),
    );
    this.places = Array.from({ length: board.width * board.height }, () => []);
    this.points.forEach((point, cell) => {
      const [column, row] = [columnOf(size, cell) - across, rowOf(size, cell) - down];
      const inside = column >= 0 && column < board.width && row >= 0 && row < board.height;
      this.places[point]?.[inside ? "unshift" : "push"](cell);
    });
    this.cells = { ...size, starPoints: board.starPoints.flatMap((point) => this.cellsOf(point)) };
  }

  get isUnrolled(): boolean {
    return this.margin.across + this.margin.down > 0;
  }

  /** Every cell that shows a point, the one inside the margins first. */
  cellsOf(point: Point | null | undefined): readonly Cell[] {
    return (point != null && isOnGrid(this.board, point) && this.places[point]) || [];
  }

  /** The same board, with its stones moved on by whole lines. Only joined edges let them move. */
  slidBy({ across, down }: Lines): Sheet {
    const { board, slid } = this;
    return new Sheet(board, {
      across: board.wrapsAcross ? (slid.across + across) % board.width : 0,
      down: board.wrapsDown ? (slid.down + down) % board.height : 0,
    });
  }
}
