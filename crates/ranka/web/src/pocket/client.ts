/** The client of the offline app: the server's own requests, answered in workers. */
import type { Client } from "../api/client";
import { httpClient } from "../api/http";
import { carry, modelWork } from "./carry";
import { install } from "./installing";
import { loadModule } from "./module";

const http = httpClient("", carry);

export const client: Client = {
  ...http,
  model(id, query) {
    modelWork.progress = query?.progress;
    return http.model(id, query);
  },
};

// The rest is fetched for use offline only once the first game has what it needs.
void loadModule().then(install, install);

// For the tests and benchmarks, which have no server to ask.
Object.assign(globalThis, { rankaPocket: carry });
