/** The inexpensive tier of the current models in the OpenAI SDK. */
export const DEFAULT_MODEL = "gpt-6-luna";
