/** Made by the build: the source of every file under templates/, by its path without `parts/` and `.hbs`. */
declare module "tesserae:templates" {
  const templates: Record<string, string>;
  export default templates;
}
