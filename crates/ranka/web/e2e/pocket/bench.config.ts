export { default } from "../board3d/bench.config";
