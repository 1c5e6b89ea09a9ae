// Single-key commands.

/** They hold until `signal` aborts. While the dialog is open, only those `inDialog` do. */
export function onKeys(commands, signal, inDialog = false) {
  const listener = (event) => {
    const command = commands[event.key.toLowerCase()];
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    const typing = event.target.matches("input:not([type=checkbox]), select");
    if (!command || modified || typing || event.repeat || inDialog !== document.querySelector("dialog").open) return;
    event.preventDefault();
    command();
  };
  addEventListener("keydown", listener, { signal });
}
