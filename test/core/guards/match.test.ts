import assert from 'node:assert/strict';
import fs from 'node:fs';
import { toolUseOf } from '../../../src/agents/claude/tools';
import { bansIn } from '../../../src/guards/bans';
import { applies } from '../../../src/guards/match';
import { addGuard } from '../../../src/app/guards';
import { sandbox } from '../../support/sandbox';

function sorts(on, pattern, { stopped, allowed, tool = on === 'edit' ? 'Edit' : 'Bash' }) {
  const callOf = text =>
    tool === 'Edit' ? toolUseOf(tool, { file_path: text }) : { ...toolUseOf(tool, { command: text }), cwd: '/shop' };
  const guard = { on, pattern, action: 'deny', reason: '' } as const;
  const matching = [...stopped, ...allowed].filter(text => applies(guard, callOf(text), ['/shop']));
  assert.deepEqual(matching, stopped);
}

describe('a guard', () => {
  it('finds a command wherever the shell would run it', () => {
    sorts('command', 'git push', {
      stopped: [
        'git push',
        'cd app && git push origin main 2>&1 | tail -5',
        'git -C app push',
        'git -c user.name=x --no-pager push',
        'GIT_TRACE=1 /usr/bin/git push',
        'sudo -u deploy env -i A=1 timeout 30s git push',
        'git add -A\ngit commit -m "x"; git \\\n  push',
        'if npm test; then (git "push"); fi',
        'echo "$(git push)"',
        "bash -lc 'cd app && git push'",
        'sh <<EOF\ngit push\nEOF',
        'eval git push',
        'ls | xargs -I {} git -C {} push',
        'git push "unclosed',
      ],
      allowed: [
        'git commit -m "never git push; git push is bad"',
        `git commit -m "$(cat <<'EOF'\nDocs\n\ngit push\nEOF\n)"`,
        'cat > notes.md <<EOF\ngit push\nEOF',
        'echo git push',
        'ls # git push',
        'git stash push',
        'git --no-pager log --grep push',
        'git push --dry-run',
        'command -v git push',
        'constructor git push',
      ],
    });
  });

  it('finds it in PowerShell too, and behind the shells of Windows', () => {
    sorts('command', 'git push', {
      tool: 'PowerShell',
      stopped: [
        'Git push 2>&1 | Out-Null',
        '& "C:\\Program Files\\Git\\cmd\\git.exe" push',
        'C:\\Git\\GIT.EXE -C "C:\\my shop\\" push',
        'git commit -m x; if ($?) { git push }',
        '$said = git `\r\n  push',
        "git commit -m @'\nIt's done\n'@\ngit push",
        'try { git push } catch { exit 1 }',
        'Invoke-Expression "git push"',
        'cmd /d /c "cd app & git push"',
        'Write-Host "Said: $(git push)"',
        "Start-Process -Wait -FilePath git -ArgumentList 'push','origin'",
      ],
      allowed: [
        'git commit -m "say `"x`"; git push"',
        "git commit -m @'\nDocs\n\ngit push\n'@",
        'ls # git push',
        '<# x\ngit push #> ls',
        'Write-Host git push',
        "Write-Host '$(git push)'",
        'Start-Process git "stash push"',
        'git push --dry-run',
      ],
    });
    sorts('command', 'git push', {
      stopped: ['powershell.exe -NoProfile -Command "git push"', 'cmd //c git push'],
      allowed: ['pwsh -File x.ps1 git push'],
    });
    sorts('command', 'Remove-Item -Recurse', { tool: 'PowerShell', stopped: ['remove-item x -Recurse'], allowed: [] });
    sorts('command', 'Start-Process', { tool: 'PowerShell', stopped: ['start-process calc'], allowed: ['calc'] });
    for (const pattern of ['rm -rf', 'Remove-Item -Recurse -Force']) {
      sorts('command', pattern, {
        tool: 'PowerShell',
        stopped: ['Remove-Item x -recurse -Force', 'rm -r -fo x', 'del -Force -Recurse x'],
        allowed: ['Remove-Item -Recurse x', 'Remove-Item -Recurse -Filter *.log'],
      });
    }
  });

  it('reads options in any order and spelling', () => {
    sorts('command', 'git push --force', {
      stopped: ['git push origin main --force', 'git push -f', 'git push -uf origin x', 'git push origin +main'],
      allowed: ['git push', 'git push --force-with-lease', 'git push && rm -f x', 'git fetch --force'],
    });
    sorts('command', 'rm -rf', {
      stopped: ['rm -fr x', 'rm -R -f x', 'rm --force --recursive x', 'find . -name a -exec rm -rf {} +'],
      allowed: ['rm -r x', 'rm -- -rf'],
    });
    sorts('command', 'npm install', {
      stopped: ['npm i', 'npm --prefix a add b'],
      allowed: ['pnpm install', 'npm run i'],
    });
    sorts('command', 'prisma migrate reset', {
      stopped: ['npx -y prisma migrate reset', 'pnpm exec prisma migrate --schema a reset'],
      allowed: ['npx prisma migrate dev'],
    });
    sorts('command', 'pip install', { stopped: ['python -m pip install x'], allowed: ['uv pip install x'] });
  });

  it('reads a glob as .gitignore does', () => {
    sorts('edit', 'src/gen/', { stopped: ['/shop/src/gen/a/.b', '/shop/x/../src/gen/a'], allowed: ['/src/gen/a'] });
    sorts('edit', '*.{lock,sum}', { stopped: ['/shop/uv.lock', '/shop/a/go.sum'], allowed: ['/shop/lock.ts'] });
  });
});

describe('a guard on a file', () => {
  it('stops an edit by hand in the shell, and lets a generator run', () => {
    sorts('edit', 'src/gen/', {
      tool: 'Bash',
      stopped: [
        "sed -i 's/a/b/' README.md src/gen/api.ts",
        "cd src && sed -i '' -e 's/a/b/' gen/api.ts",
        "perl -pi -e 's/a/b/' /shop/src/gen/api.ts",
        "cat > src/gen/api.ts <<'EOF'\nx\nEOF",
        'echo x >> ./src/gen/api.ts',
        'echo x | sudo tee -a src/gen/api.ts',
        `bash -c 'printf x > "src/gen/a b.ts"'`,
      ],
      allowed: [
        'npm run gen > src/gen/api.ts',
        "sed -n '1,5p' src/gen/api.ts",
        "sed -i 's/a/b/;/src/gen/d' README.md",
        'cat src/gen/api.ts > /tmp/api.ts 2>&1',
        'cat < src/gen/api.ts',
        'echo "x > src/gen/api.ts"',
        'cd "$OTHER" && echo x > src/gen/api.ts',
        'cd /tmp && echo x > src/gen/api.ts',
      ],
    });
    sorts('edit', '*.lock', {
      tool: 'PowerShell',
      stopped: ['Set-Content uv.lock x', 'Add-Content -Value x -Path uv.lock', 'echo x > uv.lock'],
      allowed: ['Add-Content .gitignore uv.lock', 'Get-Content uv.lock'],
    });
  });

  it('cannot have a glob that would hold up every edit', async () => {
    const pattern = `${'*a'.repeat(12)}.b`;
    const guard = { on: 'edit', pattern, action: 'deny', reason: '' } as const;
    await assert.rejects(addGuard(sandbox().project(), guard), /past the limit of .* 5 wildcards/);
    assert.deepEqual(bansIn(`Never edit \`${pattern}\`.`, { outright: true }), []);
  });

  it('holds when the project or the folder is reached through a symlink', () => {
    const box = sandbox();
    fs.symlinkSync(box.dir, box.path('~/link'));
    const guard = { on: 'edit', pattern: 'src/gen', action: 'deny', reason: '' } as const;
    assert.ok(applies(guard, { action: 'edit', file: box.path('~/link/src/gen/a.ts') }, [box.dir]));
    fs.symlinkSync(box.write({ 'src/gen/a.ts': '' }).path('src/gen'), box.path('api'));
    assert.ok(applies(guard, { action: 'edit', file: box.path('api/b.ts') }, [box.dir]));
  });
});

describe('bans in prose', () => {
  const bans = (text, outright = true) => bansIn(text, { outright }).map(ban => `${ban.action} ${ban.pattern}`);

  it('tells an outright ban from one that waits for approval', () => {
    assert.deepEqual(bans('**NEVER** run `git push --force`.'), ['deny git push --force']);
    assert.deepEqual(bans('Never push without approval'), ['ask git push']);
    assert.deepEqual(bans('Never commit or push unless the user explicitly asks'), ['ask git commit', 'ask git push']);
    assert.deepEqual(bans('Never force-push. It lost us a day.'), ['deny git push --force']);
    assert.deepEqual(bans('Never edit `src/gen/` by hand.'), ['deny src/gen/']);
    assert.deepEqual([bans("don't push"), bans("don't push", false)], [[], ['deny git push']]);
  });

  it('passes over a ban that a guard would overdo', () => {
    const texts = [
      'Never commit secrets.',
      'Never commit `.env`.',
      'Never commit secrets without asking.',
      'Never push to main.',
      'Never push to main without approval.',
      'Never push, except on Fridays.',
      'Never run `npm install` in `web/`.',
      'Never use `as any`.',
      'Use `git add FILE`, never `add -A`.',
      'Never run `pytest -x`; use `uv run pytest -x`.',
    ];
    assert.deepEqual(
      texts.flatMap(text => bans(text)),
      [],
    );
  });
});
