// Writes YAML as kubectl does: unindented sequences, and long plain scalars folded near column 80.

/**
 * Handles only the values that `generate` makes.
 * @param {object} root
 */
export function toYaml(root) {
  /** @type {string[]} */
  const lines = [];

  /** @type {(head: string, value: unknown, indent: string) => unknown} */
  function scalar(head, value, indent) {
    if (typeof value !== "string") return lines.push(`${head} ${value}`);
    if (value.endsWith("\n")) return lines.push(`${head} |`, `${indent}  ${value.slice(0, -1)}`);
    if (/^(|true|false|\d+|\d{4}-\d\d-\d\dT.*)$/i.test(value)) return lines.push(`${head} "${value}"`);
    let line = head;
    for (const [index, word] of value.split(" ").entries()) {
      if (index > 0 && line.length > 80) {
        lines.push(line);
        line = `${indent} `;
      }
      line += ` ${word}`;
    }
    return lines.push(line);
  }

  /** @type {(fields: object, indent: string, first: string) => void} */
  function map(fields, indent, first) {
    for (const [index, [key, value]] of Object.entries(fields).entries()) {
      const head = `${index > 0 ? indent : first}${key}:`;
      if (typeof value !== "object") scalar(head, value, indent);
      else if (Object.keys(value).length === 0) lines.push(`${head} ${JSON.stringify(value)}`);
      else {
        lines.push(head);
        if (Array.isArray(value)) list(value, indent);
        else map(value, `${indent}  `, `${indent}  `);
      }
    }
  }

  /** @type {(items: (string | object)[], indent: string) => void} */
  function list(items, indent) {
    for (const item of items) {
      if (typeof item === "object") map(item, `${indent}  `, `${indent}- `);
      else scalar(`${indent}-`, item, indent);
    }
  }

  map(root, "", "");
  return `${lines.join("\n")}\n`;
}
