// Colours a listing by its dialect's keywords.
import { completeFromList } from '@codemirror/autocomplete';
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { tags } from '@lezer/highlight';

const colours = HighlightStyle.define([
  { tag: tags.keyword, class: 'keyword' },
  { tag: tags.string, class: 'string' },
  { tag: tags.number, class: 'number' },
  { tag: tags.labelName, class: 'line-number' },
  { tag: tags.comment, class: 'remark' },
]);

/** Matches the longest keyword. The blank in one such as GO TO may be left out. */
function patternOf(keywords: string[], splitsNames: boolean): RegExp {
  const choices = keywords
    .toSorted((first, second) => second.length - first.length)
    .map((word) => {
      const pattern = word.replace(/[^\w ]/g, '\\$&').replaceAll(' ', ' ?');
      return splitsNames || !/[a-z]$/i.test(word) ? pattern : `${pattern}(?![a-z$])`;
    });
  return new RegExp(`^(?:${choices.join('|') || '(?!)'})`, 'i');
}

/** `splitsNames` is for a dialect that finds a keyword even in the middle of a name. */
export function highlighting(keywords: string[], splitsNames: boolean): Extension {
  const keyword = patternOf(keywords, splitsNames);
  const name = splitsNames ? /^[a-z]\d*/i : /^[a-z][a-z\d.]*/i;
  const language = StreamLanguage.define<{ inRemark: boolean }>({
    startState: () => ({ inRemark: false }),
    token(stream, state) {
      if (stream.sol()) {
        state.inRemark = false;
        if (stream.match(/^[ \t]*\d+ ?/)) return 'labelName';
      }
      if (state.inRemark) {
        stream.skipToEnd();
        return 'comment';
      }
      if (stream.match(/^"[^"]*"?/)) return 'string';
      if (stream.match(/^(?:(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|&h[\da-f]+)/i)) return 'number';
      // Elsewhere an apostrophe may be a separator of PRINT.
      const startsStatement = () => /(^\s*\d+|:)\s*$/.test(stream.string.slice(0, stream.pos));
      if (stream.peek() === "'" && startsStatement()) {
        stream.skipToEnd();
        return 'comment';
      }
      if (stream.match(keyword)) {
        state.inRemark = stream.current().toUpperCase() === 'REM';
        return 'keyword';
      }
      if (!stream.match(name)) stream.next();
      return null;
    },
    languageData: { autocomplete: completeFromList(keywords) },
  });
  return [language, syntaxHighlighting(colours)];
}
