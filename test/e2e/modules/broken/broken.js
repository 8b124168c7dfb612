Hooks.on("tesserae.register", (sdk) => {
  sdk.register("broken", {}, { templates: {}, picture: "" });
  throw new Error("Out of cheese");
});
