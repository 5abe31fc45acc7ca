// The few things that the page says by itself, with no help from Python.

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const button = (text, onclick, className = "") => make("button", { onclick, className }, text);
export const paragraph = (...children) => make("p", {}, ...children);

// A card over the whole page, which Escape does not close.
export function insist(...children) {
  document.querySelector("dialog")?.remove();
  const dialog = make("dialog", { className: "boardkit-notice", onclose: () => dialog.isConnected && dialog.showModal() }, ...children);
  document.body.appendChild(dialog).showModal();
}

// A question that takes the place of the page's work.
export function card(heading, ...children) {
  const title = make("h1", { tabIndex: -1 }, heading);
  document.getElementById("cells").replaceChildren(make("section", { className: "boardkit-notice" }, title, ...children));
  scrollTo(0, 0);
  title.focus();
}

export const field = (label, properties) => make("label", {}, label, make("input", properties));

// `submit` gets the text of each field. What it throws is shown above the button.
export function form(fields, label, submit) {
  const [alert, go] = [make("p", { role: "alert" }), make("button", {}, label)];
  const onsubmit = async (event) => {
    event.preventDefault();
    [alert.textContent, go.disabled] = ["", true];
    try {
      await submit(...fields.map((it) => it.control.value));
    } catch (error) {
      alert.textContent = error.message;
    }
    go.disabled = false;
  };
  return make("form", { onsubmit }, ...fields, alert, go);
}
