// `package.json` says which: the server's, or the offline app's.
export { client } from "#client";
