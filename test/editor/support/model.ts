/**
 * Gives the editor a language model, Echo, which always gives this reply and keeps its requests in `globalThis.asked`.
 * False before 1.104, where only built-in extensions could provide one.
 */
export function provideModel(editor, reply) {
  return editor.host((vscode, answer) => {
    if (!vscode.lm.registerLanguageModelChatProvider) return false;
    const model = { id: 'echo', name: 'Echo', family: 'echo', version: '1', capabilities: {} };
    globalThis.asked = [];
    vscode.lm.registerLanguageModelChatProvider('tests', {
      provideLanguageModelChatInformation: () => [{ ...model, maxInputTokens: 100_000, maxOutputTokens: 8000 }],
      provideTokenCount: async () => 1,
      async provideLanguageModelChatResponse(_, [{ content }], { tools = [] }, progress) {
        globalThis.asked.push({ text: content[0].value, tools });
        progress.report(new vscode.LanguageModelTextPart(answer));
      },
    });
    return true;
  }, JSON.stringify(reply));
}
