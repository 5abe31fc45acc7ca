// Two races in the Jupyter widgets' manager, each of which would spoil a slow page for good.

// `get_model` looks every 100 ms for 2 s. It fails without a look after its last wait, however
// long that was. If the models came just then, nothing will show them again.
function lookOnceMore(manager) {
  const find = manager.get_model.bind(manager);
  manager.get_model = (id) => find(id).catch((error) => (manager.has_model(id) ? find(id) : Promise.reject(error)));
}

// A model listens only once its scripts have loaded, and would miss a change such as Pause.
// Jupyter waits for each listener, so the later messages keep their order.
function keepEarlyMessages(manager) {
  const create = manager._create_comm.bind(manager);
  manager._create_comm = async (target, id, ...rest) => {
    const comm = await create(target, id, ...rest);
    comm.on_msg(async (message) => (await manager.get_model(id))._handle_comm_msg(message));
    return comm;
  };
}

// Voilà sets this as it starts, just before the first output asks for its model.
Object.defineProperty(window, "jupyterapp", {
  configurable: true,
  set(app) {
    Object.defineProperty(window, "jupyterapp", { value: app });
    if (!app.widgetManager) return; // Its kernel has gone already.
    lookOnceMore(app.widgetManager);
    keepEarlyMessages(app.widgetManager);
  },
});
