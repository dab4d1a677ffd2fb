// Debugs Slipstream's ApplyTyreForces as an editor would. client_test.py sets the environment.
'use strict';
const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { DebugClient } = require('@vscode/debugadapter-testsupport');

const { PITWALL, GAME_SOURCE, GAME_BUILD } = process.env;
const tyres = path.join(GAME_SOURCE, 'tyres.s');
const lines = fs.readFileSync(tyres, 'utf8').split('\n');
const labels = fs.readFileSync(path.join(GAME_BUILD, 'slipstream.sym'), 'utf8');
const threadId = 1;
const plain = { headless: true, firmware: 'open' };
const toRace = ['until pc == MainLoop', 'run 1s', 'key press SPACE', 'key down S', 'until pc == ApplyTyresAndSkids'];
const racing = { ...plain, commands: toRace, sourceFolders: GAME_SOURCE, stopOnEntry: true };

const addressOf = name => parseInt(labels.match(new RegExp(`^al (?:C:)?(\\w+) \\.${name}$`, 'm'))[1], 16);

function lineAfter(start, pattern) {
    const index = lines.findIndex((text, i) => i >= start && pattern.test(text));
    assert.notEqual(index, -1, `tyres.s has no ${pattern} after line ${start}`);
    return index + 1;
}

const codeAfter = line => lineAfter(line, /^\s+[a-z]/i);
const label = lineAfter(0, /^ApplyTyreForces:/);
const first = codeAfter(label);
const call = lineAfter(0, /jsr ApplyTyreForces/);
const verdict = lineAfter(label, /ror tyreSqueal/);

class Editor extends DebugClient {
    async ask(command, args) {
        return (await this.send(command, args)).body;
    }

    async stopAfter(action, reason) {
        const [event] = await Promise.all([this.waitForEvent('stopped'), action]);
        assert.equal(event.body.reason, reason);
        return { ...event.body, ...(await this.frames())[0] };
    }

    move(command, reason, args) {
        return this.stopAfter(this.send(command, { threadId, ...args }), reason);
    }

    enter(launch) {
        return this.stopAfter(Promise.all([this.configurationSequence(), this.launch(launch)]), 'entry');
    }

    async frames() {
        return (await this.ask('stackTrace', { threadId })).stackFrames;
    }

    async value(expression) {
        return parseInt((await this.ask('evaluate', { expression, context: 'watch' })).result);
    }

    async command(expression) {
        return (await this.ask('evaluate', { expression, context: 'repl' })).result;
    }

    async breakAt(...breakpoints) {
        return (await this.ask('setBreakpoints', { source: { path: tyres }, breakpoints })).breakpoints;
    }

    async list(variablesReference) {
        const { variables } = await this.ask('variables', { variablesReference });
        return Object.fromEntries(variables.map(variable => [variable.name, variable]));
    }

    async scope(name) {
        const { scopes } = await this.ask('scopes', { frameId: (await this.frames())[0].id });
        return scopes.find(scope => scope.name === name).variablesReference;
    }
}

function session(name, body) {
    test(name, async () => {
        const editor = new Editor(PITWALL, 'dap', 'pitwall', {}, true);
        editor.defaultTimeout = 60000;
        await editor.start();
        try {
            await body(editor);
        } finally {
            await editor.stop();
        }
    });
}

session('a source breakpoint on a label stops at its first instruction, with the calls that led there', async editor => {
    await editor.hitBreakpoint(plain, { path: tyres, line: label }, { path: tyres, line: first }, { line: first });
    const frames = await editor.frames();
    assert.equal(frames[0].name, 'ApplyTyreForces');
    assert.equal(Number(frames[0].instructionPointerReference), addressOf('ApplyTyreForces'));
    assert.match(frames[1].name, /^ApplyTyresAndSkids/);
    assert.equal(frames[1].line, call);
    assert.equal(frames.at(-1).source.path, path.join(GAME_SOURCE, 'main.s'));
    const page = await editor.ask('stackTrace', { threadId, startFrame: 1, levels: 1 });
    assert.deepEqual(page, { stackFrames: [frames[1]], totalFrames: frames.length });
});

session('steps go by line or instruction, and stepping back undoes each', async editor => {
    await editor.enter(racing);
    await editor.breakAt({ line: call });
    await editor.move('continue', 'breakpoint');
    await editor.breakAt();
    const hashes = [];
    const forward = async (command, line) => {
        hashes.push(await editor.command('hash'));
        assert.equal((await editor.move(command, 'step')).line, line);
    };
    await forward('stepIn', first);
    assert.match(lines[first - 1], /LOAD/, 'the first line should be a macro that makes a call');
    await forward('next', codeAfter(first));
    await forward('stepOut', codeAfter(call));
    while (hashes.length) {
        await editor.move('stepBack', 'step');
        assert.equal(await editor.command('hash'), hashes.pop());
    }

    const byInstruction = { granularity: 'instruction' };
    await editor.move('stepIn', 'step', byInstruction);
    const inside = await editor.move('next', 'step', byInstruction);
    assert.deepEqual([inside.line, inside.name], [first, 'ApplyTyreForces+2']);
    assert.equal((await editor.move('stepBack', 'step', byInstruction)).name, 'ApplyTyreForces');

    await editor.breakAt({ line: codeAfter(first) });
    await editor.move('continue', 'breakpoint');
    assert.equal((await editor.move('stepBack', 'step')).name, 'ApplyTyreForces');
    const entered = await editor.value('cycles');
    await editor.breakAt({ line: verdict });
    const { id } = await editor.move('continue', 'breakpoint');
    assert.equal((await editor.move('restartFrame', 'restart', { frameId: id })).line, first);
    assert.equal(await editor.value('cycles'), entered);

    const { targets } = await editor.ask('gotoTargets', { source: { path: tyres }, line: verdict });
    assert.equal((await editor.move('goto', 'goto', { targetId: targets[0].id })).line, verdict);
    assert.equal(await editor.value('cycles'), entered);
});

session('conditions, hit counts and log points, forwards and in reverse', async editor => {
    await editor.enter(racing);
    const [front] = await editor.breakAt({ line: first, condition: 'x == 0' });
    assert.deepEqual((await editor.move('continue', 'breakpoint')).hitBreakpointIds, [front.id]);
    const earlier = await editor.value('cycles');
    await editor.move('continue', 'breakpoint');
    assert.equal(await editor.value('x'), 0);
    assert.ok(await editor.value('cycles') > earlier);
    await editor.move('reverseContinue', 'breakpoint');
    assert.equal(await editor.value('cycles'), earlier);

    const logged = [];
    editor.on('output', event => logged.push(event.body.output));
    await editor.breakAt({ line: first, hitCondition: '4' }, { line: call, logMessage: 'axle {x}, arrival {hits}' });
    await editor.move('continue', 'breakpoint');
    assert.deepEqual(logged, [1, 0, 1, 0].map((axle, i) => `axle ${axle}, arrival ${i + 1}\n`));

    const refused = await editor.breakAt({ line: first, condition: 'tyreSqeal' }, { line: 99999 });
    assert.deepEqual(refused.map(breakpoint => breakpoint.verified), [false, false]);
    assert.match(refused[0].message, /tyreSqueal/);
    await editor.move('reverseContinue', 'entry');
    assert.ok(await editor.value('cycles') < 100);
});

session('function, instruction, data and exception breakpoints', async editor => {
    await editor.enter(racing);
    const stopAt = async (request, breakpoint, reason) => {
        assert.ok((await editor.ask(request, { breakpoints: [breakpoint] })).breakpoints[0].verified);
        const stop = await editor.move('continue', reason);
        await editor.ask(request, { breakpoints: [] });
        return stop;
    };
    const entry = await stopAt('setFunctionBreakpoints', { name: 'ApplyTyreForces' }, 'function breakpoint');
    assert.equal(entry.line, first);
    const second = { instructionReference: entry.instructionPointerReference, offset: 2 };
    assert.equal((await stopAt('setInstructionBreakpoints', second, 'instruction breakpoint')).name, 'ApplyTyreForces+2');

    const variablesReference = await editor.scope('Routine');
    const { dataId } = await editor.ask('dataBreakpointInfo', { variablesReference, name: 'tyreSqueal' });
    const written = await stopAt('setDataBreakpoints', { dataId, accessType: 'write' }, 'data breakpoint');
    assert.equal(written.line, codeAfter(verdict));
    assert.match(written.description, /wrote .* tyreSqueal\+1/);
    const register = { variablesReference: await editor.scope('Registers'), name: 'a' };
    assert.equal((await editor.ask('dataBreakpointInfo', register)).dataId, null);

    await editor.ask('setExceptionBreakpoints', { filters: ['irq'] });
    assert.match((await editor.move('continue', 'exception')).name, /\[IRQ\]$/);
    assert.equal(await editor.value('pc'), await editor.value('word(&FFFE)'));
    assert.equal((await editor.ask('exceptionInfo', { threadId })).exceptionId, 'IRQ');
});

session('registers, variables, memory and disassembly agree with each other and with the disc', async editor => {
    await editor.enter(racing);
    await editor.breakAt({ line: first });
    const stop = await editor.move('continue', 'breakpoint');
    const registers = await editor.scope('Registers');
    const set = (variablesReference, name, value) => editor.ask('setVariable', { variablesReference, name, value });
    assert.equal((await editor.list(registers)).x.value, '1');
    assert.equal((await set(registers, 'a', '&40 + 10')).value, '74 (&4A)');
    assert.equal((await set(registers, 'a', '75 (&4A)')).value, '75 (&4B)');
    await assert.rejects(set(registers, 'a', '256'), /does not fit/);
    await set(registers, 'p', '&24');
    await set((await editor.list(registers)).p.variablesReference, 'C', '1');
    assert.equal(await editor.value('p'), 0x25);

    await set(await editor.scope('Zero page'), 'tyreGrip', '&1234');
    const grip = (await editor.list(await editor.scope('Routine'))).tyreGrip;
    const { memoryReference } = grip;
    assert.equal(Number(memoryReference), addressOf('tyreGrip'));
    assert.equal((await editor.list(grip.variablesReference))['[1]'].value, '18 (&12)');
    assert.equal((await editor.ask('readMemory', { memoryReference, count: 2 })).data, btoa('\x34\x12'));
    await editor.ask('writeMemory', { memoryReference, offset: 1, data: btoa('\x56') });
    assert.equal(await editor.value(grip.evaluateName), 0x5634);
    const hover = await editor.ask('evaluate', { expression: 'tyreGrip', context: 'hover', format: { hex: true } });
    assert.match(hover.result, /holding &5634$/);
    const via = (await editor.list(await editor.scope('Devices'))).via;
    assert.ok((await editor.command('info via')).includes((await editor.list(via.variablesReference))['system port A: DDRA'].value));

    const around = { memoryReference: stop.instructionPointerReference, instructionOffset: -50, instructionCount: 100 };
    const { instructions } = await editor.ask('disassemble', around);
    assert.equal(instructions.length, 100);
    const [before, here, next] = instructions.slice(49);
    assert.deepEqual([here.symbol, here.line, here.location.path], ['ApplyTyreForces', first, tyres]);
    assert.deepEqual([before.instruction, next.instruction], ['RTS', 'JSR LoadValue']);
    const code = Buffer.from(instructions.map(row => row.instructionBytes.replaceAll(' ', '')).join(''), 'hex');
    assert.ok(fs.readFileSync(path.join(GAME_BUILD, 'slipstream.ssd')).includes(code));
});

session('the bundled source is served by reference, and takes breakpoints', async editor => {
    await editor.enter({ ...racing, sourceFolders: [] });
    const source = (await editor.ask('loadedSources')).sources.find(each => each.name === 'tyres.s');
    assert.deepEqual((await editor.frames())[0].source, source);
    const { content } = await editor.ask('source', { sourceReference: source.sourceReference });
    assert.equal(content, lines.join('\n'));

    // A line inside .repeat is at several addresses.
    const repeated = codeAfter(lineAfter(label, /\.repeat/));
    await editor.ask('setBreakpoints', { source, breakpoints: [{ line: repeated }] });
    const one = await editor.move('continue', 'breakpoint');
    const two = await editor.move('continue', 'breakpoint');
    assert.ok(two.instructionPointerReference > one.instructionPointerReference);

    const asNeovimNamesIt = { source: { path: `dap-src://1/1/${source.path}` }, breakpoints: [{ line: first }] };
    assert.ok((await editor.ask('setBreakpoints', asNeovimNamesIt)).breakpoints[0].verified);
});

session('a disc of its own can be paused, driven from the console, restarted and terminated', async editor => {
    const disc = { program: 'slipstream.ssd', symbols: ['slipstream.dbg'], cwd: GAME_BUILD };
    await editor.enter({ ...racing, ...disc });
    const entered = await editor.command('hash');
    assert.match(await editor.command('regs'), /A=/);
    assert.equal(await editor.command('6 * 7'), '42 (&2A)');
    const before = await editor.command('hash');
    assert.equal(parseInt(await editor.command('s')), await editor.value('s'));
    assert.equal(parseInt(await editor.command('s + 1')), await editor.value('s') + 1);
    assert.equal(await editor.command('p &70'), '112');
    assert.equal(await editor.command('hash'), before);
    await assert.rejects(editor.command('brake-hard'), /unknown command/);
    const { targets } = await editor.ask('completions', { text: 'break ApplyTyreF', column: 17 });
    assert.deepEqual(targets[0], { label: 'ApplyTyreForces', length: 10 });
    assert.equal((await editor.stopAfter(editor.command('until pc == ApplyTyreForces'), 'step')).line, first);

    await editor.ask('continue', { threadId });
    await assert.rejects(editor.ask('next', { threadId }), /running/);
    const early = Number(await editor.command('print cycles'));
    assert.ok(await editor.value('cycles') > early);
    await editor.move('pause', 'pause');
    await editor.ask('continue', { threadId });
    await editor.stopAfter(editor.breakAt({ line: verdict }), 'breakpoint');

    await editor.stopAfter(editor.ask('restart'), 'entry');
    assert.equal(await editor.command('hash'), entered);
    assert.equal((await editor.move('continue', 'breakpoint')).line, verdict);
    const [removed] = await Promise.all([editor.waitForEvent('breakpoint'), editor.command('delete')]);
    assert.equal(removed.body.reason, 'removed');
    await editor.ask('continue', { threadId });
    await Promise.all([editor.waitForEvent('terminated'), editor.ask('terminate')]);
});
