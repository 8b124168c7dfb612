// The static half of Foundry's file picker. There is no window.
import { notifications } from "./notifications.js";
import { state } from "./state.js";

const ask = (request) => new Promise((resolve) => state.socket.emit("manageFiles", request, resolve));

const manage =
  (action) =>
  async (source, target, options = {}) => {
    const { result, error } = await ask({ ...options, action, source, target });
    if (error) throw new Error(error);
    return result;
  };

/** A refusal is not thrown. It is shown whatever `notify` says, which is the stricter reading of the typings. */
async function upload(source, target, file, body = {}, { notify = true } = {}) {
  const bytes = await file.arrayBuffer();
  const { result, error } = await ask({ ...body, action: "upload", source, target, name: file.name, bytes });
  if (error) notifications.error(error);
  else if (notify) notifications.info(result.message);
  return result ?? false;
}

const implementation = {
  browse: manage("browse"),
  createDirectory: manage("createDirectory"),
  configurePath: manage("configurePath"),
  upload,
};

export const FilePicker = { implementation };
