/** Whether this is the offline app. The build drops whatever only the other edition needs. */
export const IS_POCKET = import.meta.env.MODE === "pocket";
