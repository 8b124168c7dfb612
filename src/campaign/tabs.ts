/** With their icons. Each is also a word for `/tess`. */
export const CAMPAIGN_TABS = {
  timeline: "timeline",
  cast: "address-book",
  recap: "bullhorn",
  shelf: "box-open",
  parties: "users",
};
