import { render } from "preact";
import { followTheme } from "./settings/theme";
import { App } from "./shell/App";
import "./styles/index.css";

followTheme();
render(<App />, document.getElementById("app") ?? document.body);
