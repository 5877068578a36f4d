package phrase

// languages holds Chinese, Japanese, Korean, German, French, Spanish, Portuguese and Russian.
// A word of success is listed only in forms that report, and never as an infinitive that could be an order.
func languages() []language {
	return []language{
		{
			unspaced: true,
			words: map[part]string{
				namesTests:  "测试, 測試, 测试用例, 测试套件, 用例",
				namesBuild:  "构建, 编译, 建置, 編譯, 構建",
				namesLint:   "代码检查, 静态检查, lint检查, lint 检查",
				namesTypes:  "类型检查, 型別檢查, 類型檢查",
				saysAll:     "所有, 全部, 全, 均, 都, 全量",
				saysSome:    "单元, 單元, 集成, 整合, 新增, 新, 相关, 现有",
				saysSuccess: "通过, 通過, 成功, 全绿",
				saysNothing: "已, 已经, 已經, 了, 的, 个, 個, 项, 现在, 現在, 现已, 也, 和, 与, 及, 顺利, 运行, 执行, 结果, 共, 本地",
			},
			unreal:  "如果, 若, 确保, 確保, 请, 請, 需要, 应该, 必须, 一旦, 直到, 然后, 再, 才, 目标, 预期, 标准, 计划, 下一步, 验收, 步骤, 要求",
			failure: "失败, 失敗, 未通过, 未通過, 不通过, 除了", absent: "0 失败, 0 个失败, 0失败, 无失败, 没有失败",
		},
		{
			unspaced: true,
			words: map[part]string{
				namesTests: "テスト, テストケース, テストスイート", namesBuild: "ビルド, コンパイル", namesLint: "リント", namesTypes: "型チェック",
				saysAll:     "すべて, 全て, 全, 全部, 全件",
				saysSome:    "ユニット, 単体, 統合, 結合, 新しい, 既存, 関連",
				saysSuccess: "通りました, 通っています, 通ります, 通った, 通過, パスしました, パスしています, パスします, パスした, パス済み, 成功, 合格, グリーン",
				saysNothing: "の, が, は, も, に, と, を, 件, 個, しました, しています, します, した, です, 済み, 正常に, 問題なく, 無事",
			},
			unreal:  "場合, たら, れば, なら, ください, 必要, 条件, 目標, 基準, 計画, 手順",
			failure: "失敗, 落ち, 通りません, 通らな", absent: "失敗なし, 失敗 0, 失敗0",
		},
		{
			unspaced: true,
			words: map[part]string{
				namesTests: "테스트", namesBuild: "빌드, 컴파일", namesLint: "린트", namesTypes: "타입 체크, 타입체크, 타입 검사",
				saysAll:     "모든, 모두, 전체, 전부",
				saysSome:    "단위, 유닛, 통합, 새, 새로운, 기존, 관련",
				saysSuccess: "통과, 성공",
				saysNothing: "가, 이, 는, 은, 를, 을, 도, 와, 과, 의, 에, 및, 개, 건, 했습니다, 하였습니다, 합니다, 했어요, 했다, 했음, 함, 됨, 되었습니다, 됐습니다, 됩니다, 이제, 정상적으로",
			},
			unreal:  "만약, 하면, 되면, 경우, 세요, 해야, 목표, 조건, 기준, 계획",
			failure: "실패, 제외", absent: "실패 0, 실패 없, 0 실패, 0개 실패",
		},
		{
			words: map[part]string{
				namesTests: "tests, testsuite, test-suite, testfälle", namesBuild: "kompilierung", namesTypes: "typprüfung",
				saysAll:     "alle, sämtliche, gesamte",
				saysSome:    "neuen, neue, bestehenden, betroffenen, unit, beide",
				saysSuccess: "grün, bestanden, bestehen, besteht, erfolgreich, laufen durch, läuft durch, durchgelaufen, fehlerfrei",
				saysNothing: "die, der, sind, ist, war, waren, wurden, haben, jetzt, nun, wieder, weiterhin, und, auch, laufen, läuft, durch, ausgeführt",
			},
			unreal:  "wenn, falls, sobald, bis, ob, sicher, sicherstellen, bitte, soll, sollen, sollte, sollten, muss, müssen, ziel, ziele, kriterien, akzeptanzkriterien, nächste, plan",
			failure: "fehlgeschlagen, schlägt fehl, schlagen fehl, schlägt noch, schlagen noch, scheiter, außer ", absent: "0 fehlgeschlagen",
		},
		{
			words: map[part]string{
				namesTests: "tests, suite de tests", namesBuild: "compilation", namesTypes: "vérification des types",
				saysAll:     "tous, toute",
				saysSome:    "nouveaux, unitaires, existants, concernés, d'intégration",
				saysSuccess: "passent, passe, passés, réussissent, réussit, réussi, réussis, réussie, au vert, verts",
				saysNothing: "les, le, la, sont, est, ont, a, maintenant, désormais, toujours, bien, et, avec succès, à nouveau, sans erreur",
			},
			unreal:  "si, quand, lorsque, une fois, dès, assurez, vérifiez, vérifier, faut, doit, doivent, objectif, objectifs, critères, prochaines, plan",
			failure: "échou, échec, sauf ", absent: "0 échec, aucun échec, sans échec",
		},
		{
			words: map[part]string{
				namesTests: "pruebas, tests, suite de pruebas", namesBuild: "compilación", namesTypes: "comprobación de tipos, verificación de tipos",
				saysAll:     "todas, todos, toda",
				saysSome:    "nuevas, nuevos, unitarias, unitarios, existentes, de integración",
				saysSuccess: "pasan, pasa, pasaron, pasó, han pasado, pasando, en verde, exitosa, exitosas, exitoso, superadas",
				saysNothing: "las, los, la, el, están, está, es, fue, ahora, ya, siguen, y, correctamente, con éxito, exitosamente, sin errores",
			},
			unreal:  "si, cuando, una vez, hasta, asegúrate, asegúrese, verifica, debe, deben, objetivo, objetivos, criterios, próximos, plan",
			failure: "falla, falló, fallo, fallid, excepto", absent: "0 fallos, 0 fallas, 0 fallidas, 0 fallidos, sin fallos, sin fallas",
		},
		{
			words: map[part]string{
				namesTests: "testes, suíte de testes", namesBuild: "compilação", namesTypes: "verificação de tipos",
				saysAll:     "todos, toda",
				saysSome:    "novos, unitários, existentes, de integração",
				saysSuccess: "passaram, passam, passa, passou, passando, a passar, verdes, aprovados, bem-sucedida, bem-sucedido",
				saysNothing: "os, o, a, estão, está, foi, foram, agora, já, continuam, e, com sucesso, sem erros",
			},
			unreal:  "se, quando, caso, até, certifique, garanta, verifique, deve, devem, objetivo, objetivos, critérios, próximos, plano",
			failure: "falha, falhou, exceto", absent: "0 falhas, sem falhas, nenhuma falha",
		},
		{
			words: map[part]string{
				namesTests: "тесты, тестов, теста", namesBuild: "сборка, компиляция", namesLint: "линтер, линт", namesTypes: "проверка типов",
				saysAll:     "все",
				saysSome:    "новые, юнит, модульные, интеграционные, существующие",
				saysSuccess: "проходят, проходит, прошли, прошла, прошёл, прошел, пройдены, пройдено, пройдена, зелёные, зеленые, успешна, успешны",
				saysNothing: "теперь, успешно, снова, и, тоже, по-прежнему, без ошибок",
			},
			unreal:  "если, когда, пока, убедитесь, убедись, проверьте, чтобы, должны, нужно, цель, цели, критерии, следующие, план",
			failure: "пада, упал, не проход, не прош, провал, кроме", absent: "0 упало, 0 падений, без падений",
		},
	}
}
