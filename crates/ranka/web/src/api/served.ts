import type { Client } from "./client";
import { httpClient } from "./http";

export const client: Client = httpClient(location.origin);
