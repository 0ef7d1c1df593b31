import {
  Float32BufferAttribute,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
} from "three";

/** Any number of squares in one draw call, each described by a few vectors of four numbers. */
export class Quads {
  readonly geometry = new InstancedBufferGeometry();
  private buffer: InstancedInterleavedBuffer | null = null;

  constructor(private readonly attributes: readonly string[]) {
    const corners = [-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0];
    this.geometry.setAttribute("position", new Float32BufferAttribute(corners, 3));
    this.geometry.setIndex([0, 1, 2, 0, 2, 3]);
  }

  /** Each row holds one square's vectors end to end. */
  set(rows: readonly (readonly number[])[]): void {
    const buffer = this.bufferFor(rows.length);
    for (const [index, row] of rows.entries()) buffer.set(row, index * buffer.stride);
    buffer.needsUpdate = true;
    this.geometry.instanceCount = rows.length;
  }

  private bufferFor(count: number): InstancedInterleavedBuffer {
    if (this.buffer && this.buffer.count >= count) return this.buffer;
    // three.js remembers a geometry's capacity until it is disposed of.
    this.geometry.dispose();
    const stride = 4 * this.attributes.length;
    const buffer = new InstancedInterleavedBuffer(
      new Float32Array(stride * 2 * (count + 64)),
      stride,
    );
    for (const [index, name] of this.attributes.entries()) {
      this.geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, 4, 4 * index));
    }
    this.buffer = buffer;
    return buffer;
  }
}
