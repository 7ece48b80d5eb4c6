// A MonoBehaviour template with only the callbacks that are wanted.

import { button, h } from "../../../core/dom";
import type { Say } from "../../../core/words";
import { copyField, download } from "../share/save";
import { markup } from "./markup";

/** In the order in which Unity calls them. */
const REGIONS: Record<string, string[]> = {
  Initialization: ["Awake()", "OnEnable()", "Start()"],
  Physics: ["FixedUpdate()", "OnTriggerEnter(Collider other)", "OnCollisionEnter(Collision collision)"],
  "Game logic": ["Update()", "LateUpdate()"],
  Teardown: ["OnDisable()", "OnDestroy()"],
};
const USUAL = ["Awake", "Start"];

const nameOf = (signature: string): string => signature.slice(0, signature.indexOf("("));

function template(wanted: string[]): string {
  const method = (signature: string) =>
    wanted.includes(nameOf(signature))
      ? `    private void ${signature}\n    {\n    }`
      : `    // private void ${signature} { }`;
  const regions = Object.entries(REGIONS).map(([name, signatures]) =>
    [`    #region ${name}`, ...signatures.map(method), "    #endregion"].join("\n\n"),
  );
  return `using UnityEngine;\n\npublic class #SCRIPTNAME# : MonoBehaviour\n{\n${regions.join("\n\n")}\n}\n`;
}

export function templateBuilder(t: Say): HTMLElement {
  const output = copyField(t("Your script template"), 14, t);
  const fill = () => {
    output.show(template(boxes.filter((box) => box.checked).map((box) => box.value)));
  };
  const boxes = Object.values(REGIONS)
    .flat()
    .map(nameOf)
    .map((value) => h("input", { type: "checkbox", value, checked: USUAL.includes(value), onchange: fill }));
  fill();
  const note = t(
    "Unity puts the file's name in place of `#SCRIPTNAME#`. To make this the default, back up the MonoBehaviour template in the editor's `ScriptTemplates` folder (under `Editor/Data/Resources`, or `Unity.app/Contents/Resources` on a Mac), replace its text with this, and restart. Each version of the editor has its own folder.",
  );
  return h(
    "div",
    { class: "template" },
    h(
      "fieldset",
      { class: "buttons" },
      h("legend", {}, t("Tick the callbacks that you need")),
      ...boxes.map((box) => h("label", {}, box, ` ${box.value}`)),
    ),
    output.element,
    h("p", {}, ...markup(note)),
    button(t("Save the template"), () =>
      download("NewMonoBehaviourScript.cs.txt", new Blob([output.area.value], { type: "text/plain" })),
    ),
  );
}
