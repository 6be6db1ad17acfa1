const { charCodeAt } = String.prototype

/** `charCodeAt` for hot loops. V8 has many kinds of string, and would look the method up for each character. */
export const codeAt = (text: string, index: number): number => charCodeAt.call(text, index)
