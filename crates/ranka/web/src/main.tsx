import { render } from "preact";

render(<h1>Ranka</h1>, document.getElementById("app") ?? document.body);
