/** Raise it when the same files give other signs, so that cached readings are dropped. */
export const readerVersion = 3;
