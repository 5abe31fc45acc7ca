// After a reload, Jupyter no longer knows which output a kernel's update is for. So find it by its widget.

const VIEW = "application/vnd.jupyter.widget-view+json";

function initialize({ model }) {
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

export default { initialize };
