import { t } from "../strings";
import { ClientError } from "./errors";
import type { NeuralNetworks } from "./generated";
import type { Transport } from "./transport";

const PATH = "/api/neural-networks";
/** The server's limit. It refuses more in mid-upload, which a browser may see as a lost line. */
const LARGEST_MIB = 2048;

/** The engine's networks, for the host alone. Each answer is how things then stand. */
export interface Networks {
  networks(): Promise<NeuralNetworks>;
  chooseNetwork(name: string): Promise<NeuralNetworks>;
  /** Keeps and chooses it, or fails with `bad-network`. */
  addNetwork(file: File, signal?: AbortSignal): Promise<NeuralNetworks>;
  removeNetwork(name: string): Promise<NeuralNetworks>;
  /** Begins or resumes it. It goes on without the page, and ends by choosing the network. */
  downloadNetwork(name: string): Promise<NeuralNetworks>;
  cancelDownload(name: string): Promise<NeuralNetworks>;
}

export function httpNetworks({ json, send }: Transport): Networks {
  const pathOf = (name: string) => `${PATH}/${encodeURIComponent(name)}`;
  return {
    networks: () => json("GET", PATH),
    chooseNetwork: (inUse) => json("PATCH", PATH, { inUse }),
    async addNetwork(file, signal) {
      if (file.size > LARGEST_MIB * 2 ** 20) {
        throw new ClientError("too-large", t.errors.tooLarge(LARGEST_MIB));
      }
      const query = new URLSearchParams({ name: file.name });
      return (await send(`${PATH}?${query}`, { method: "POST", body: file, signal })).json();
    },
    removeNetwork: (name) => json("DELETE", pathOf(name)),
    downloadNetwork: (name) => json("PUT", `${pathOf(name)}/download`),
    cancelDownload: (name) => json("DELETE", `${pathOf(name)}/download`),
  };
}
