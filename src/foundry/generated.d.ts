/** Made by the build: what is known of each subsystem before it is loaded, and the way to its script. */
declare module "tesserae:listings" {
  const listed: {
    listing: import("../engine/definition/listing").Listing;
    fetch: () => Promise<{
      subsystem: import("../engine/definition/subsystem").Subsystem;
      templates: Record<string, TemplateSpecification>;
    }>;
  }[];
  export default listed;
}

/** Made by the build: the templates that are no subsystem's, precompiled, by their paths without `parts/` and `.hbs`. */
declare module "tesserae:templates" {
  const templates: Record<string, TemplateSpecification>;
  export default templates;
}
