/** The library's name for a witness whose name does not matter. */
export const ANY_NAME = "witness";
