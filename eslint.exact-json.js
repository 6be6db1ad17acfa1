/** Names that the source gives to data from users and servers. */
const DATA = new Set([
  ...['value', 'object', 'resource', 'body', 'content', 'item', 'spec', 'status', 'patch', 'document'],
  ...[
    'before',
    'after',
    'observed',
    'desired',
    'wanted',
    'shaped',
    'schedule',
    'request',
    'scenario',
    'entry',
  ],
])

function isData(node) {
  if (node?.type === 'ArrayExpression') return node.elements.some(isData)
  if (node?.type === 'ObjectExpression') return node.properties.some(({ value }) => isData(value))
  if (node?.type === 'LogicalExpression') return isData(node.left)
  return DATA.has((node?.name ?? node?.property?.name)?.replace(/(?<!u)s$/, ''))
}

const call = (name) => `CallExpression[callee.object.name='JSON'][callee.property.name='${name}']`

/** Keeps the engine's JSON functions away from data, whose large integers they would round. */
export const exactJson = {
  rules: {
    'keeps-digits': {
      create(context) {
        const report = (node, name) =>
          context.report({ node, message: `JSON.${name} rounds integers beyond 2^53: use ${name}Json.` })
        return {
          [call('parse')]: (node) => report(node, 'parse'),
          // Most calls only quote a name in a message.
          [call('stringify')]: (node) => isData(node.arguments[0]) && report(node, 'stringify'),
        }
      },
    },
  },
}
