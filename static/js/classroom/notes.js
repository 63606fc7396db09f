import { byId } from "../shared/dom.js";

byId("print").addEventListener("click", () => window.print());
