import "kubetaint/element";

const view = /** @type {import("kubetaint/element").KubetaintView} */ (document.querySelector("kubetaint-view"));
const picker = /** @type {HTMLInputElement} */ (document.querySelector("input"));

picker.addEventListener("change", async () => {
  const files = [...(picker.files ?? [])];
  view.input = await Promise.all(files.map(async (file) => ({ file: file.name, text: await file.text() })));
});

const response = await fetch("fleet.yaml");
view.input = { file: "fleet.yaml", text: await response.text() };
