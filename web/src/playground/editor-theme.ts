import { EditorView } from '@codemirror/view';

/** The colours are those of style.css. */
export const theme = EditorView.theme(
  {
    '&': { height: '100%', fontSize: 'var(--code-size)' },
    '&.cm-focused': { outline: 'none' },
    '.cm-scroller': { fontFamily: 'var(--mono)', lineHeight: '1.6' },
    '.cm-content': { padding: '10px 0', caretColor: 'var(--accent)' },
    // The rest of a long line hangs clear of the line numbers.
    '.cm-line': { padding: '0 12px 0 4ch', textIndent: '-4ch' },
    '.cm-placeholder': { color: 'var(--dim)', textIndent: '0' },
    '.cm-gutters': { background: 'none', border: 'none' },
    '.cm-activeLine': { background: 'none' },
    '&.cm-focused .cm-activeLine': { background: '#ffffff0c' },
    '.cm-tooltip, .cm-panels': { background: 'var(--raised)', color: 'var(--text)' },
    '.cm-tooltip': { border: '1px solid var(--edge)', maxWidth: 'min(64ch, 90vw)' },
    '.cm-panel.cm-panel-lint ul [aria-selected], .cm-panel.cm-panel-lint ul:focus [aria-selected]': {
      background: 'var(--edge)',
      color: 'inherit',
    },
    '.cm-lint-marker': { width: '0.75em', height: '0.75em', marginTop: '0.25em' },
    '.help': { padding: '6px 10px', whiteSpace: 'pre-wrap', fontFamily: 'var(--mono)' },
    '.keyword': { color: '#6fd7ec' },
    '.string': { color: '#9be28c' },
    '.number': { color: '#f0a8e4' },
    // A line with no blanks in it must not leave its number alone on a row.
    '.line-number': { color: 'var(--accent)', whiteSpace: 'pre' },
    '.remark': { color: 'var(--dim)' },
  },
  { dark: true },
);
