/** Where each node of a game tree is drawn: a column for its depth, and a row for its variation. */

export class TreeLayout {
  readonly columns: Int32Array;
  readonly rows: Int32Array;
  readonly width: number;
  readonly height: number;
  /** The nodes column by column, each column from the top down, and where each column starts. */
  private readonly ordered: Int32Array;
  private readonly starts: Int32Array;

  /**
   * A variation runs along the highest row that is free for its whole length. Those that branch
   * off last are placed first, so that no two lines cross. It takes time linear in the nodes.
   */
  constructor(children: readonly (readonly number[])[]) {
    const count = children.length;
    const [columns, rows] = [new Int32Array(count), new Int32Array(count)];
    const firstFree = new Int32Array(count);
    const starts = new Int32Array(count + 1);
    const placed: number[] = [];
    const waiting = count > 0 ? [0] : [];
    let [width, height] = [0, 0];
    for (let head = waiting.pop(); head !== undefined; head = waiting.pop()) {
      const first = columns[head] ?? 0;
      let row = 0;
      let column = first;
      for (let node: number | undefined = head; node !== undefined; node = children[node]?.[0]) {
        row = Math.max(row, firstFree[column++] ?? 0);
      }
      // The line to this variation comes down its parent's column.
      if (first > 0) firstFree[first - 1] = Math.max(firstFree[first - 1] ?? 0, row);
      column = first;
      for (let node: number | undefined = head; node !== undefined; node = children[node]?.[0]) {
        columns[node] = column;
        rows[node] = row;
        firstFree[column] = row + 1;
        placed.push(node);
        column++;
        starts[column] = (starts[column] ?? 0) + 1;
        const following = children[node] ?? [];
        for (let order = following.length - 1; order > 0; order--) {
          const child = following[order] ?? 0;
          columns[child] = column;
          waiting.push(child);
        }
      }
      width = Math.max(width, column);
      height = Math.max(height, row + 1);
    }
    for (let column = 0; column < width; column++) {
      starts[column + 1] = (starts[column + 1] ?? 0) + (starts[column] ?? 0);
    }
    const next = starts.slice(0, width);
    this.ordered = new Int32Array(count);
    for (const node of placed) {
      const column = columns[node] ?? 0;
      const place = next[column] ?? 0;
      this.ordered[place] = node;
      next[column] = place + 1;
    }
    this.columns = columns;
    this.rows = rows;
    this.width = width;
    this.height = height;
    this.starts = starts;
  }

  /** A column's nodes in these rows, and the next below them, whose line may pass through. */
  within(column: number, top: number, bottom: number): Int32Array {
    if (column < 0 || column >= this.width) return new Int32Array();
    const end = this.starts[column + 1] ?? 0;
    const past = Math.min(end, this.firstFrom(column, bottom + 1) + 1);
    return this.ordered.subarray(this.firstFrom(column, top), past);
  }

  nodeAt(column: number, row: number): number | undefined {
    return this.within(column, row, row).find((node) => this.rows[node] === row);
  }

  private firstFrom(column: number, row: number): number {
    let [low, high] = [this.starts[column] ?? 0, this.starts[column + 1] ?? 0];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.rows[this.ordered[middle] ?? 0] ?? 0) < row) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
