// The browser's half of outputs.py.

const VIEW = "application/vnd.jupyter.widget-view+json";

function initialize({ model }) {
  addEventListener("keydown", letSaveThrough, { capture: true });
  // After a reload, Jupyter no longer knows which output an update is for. So find it by its widget.
  model.on("msg:custom", ({ widget, data }) => {
    for (const { outputs } of model.widget_manager.context?.model.cells ?? []) {
      for (let n = 1; n < outputs?.length; n++) {
        const old = outputs.get(n).data["image/png"];
        const isStale = outputs.get(n - 1).data[VIEW]?.model_id === widget && old && old !== data["image/png"];
        if (isStale) outputs.set(n, { output_type: "display_data", data, metadata: {} });
      }
    }
  });
}

// A board keeps its keys from Jupyter, but a game should be saved as easily as anything else.
function letSaveThrough({ key, ctrlKey, metaKey, target }) {
  if (key !== "s" || !(ctrlKey || metaKey)) return;
  for (let root; (root = target.closest(".bk[data-lm-suppress-shortcuts]")); ) {
    delete root.dataset.lmSuppressShortcuts;
    setTimeout(() => (root.dataset.lmSuppressShortcuts = "true"));
  }
}

export default { initialize };
