package term

import (
	"slices"
	"strings"
)

// legacyLocale reports whether a locale, language_TERRITORY.charset@modifier,
// has a character set other than UTF-8. Most clients send no locale at all,
// and show UTF-8.
func legacyLocale(locale string) bool {
	locale = strings.ToLower(locale)
	_, charset, named := strings.Cut(locale, ".")
	switch {
	case locale == "", isUTF8(locale): // macOS sends the character set alone
		return false
	case named:
		return !isUTF8(charset)
	case strings.HasSuffix(locale, "@euro"):
		return true
	case !strings.Contains(locale, "_"): // C, POSIX, or an old alias such as german
		return locale != "eo"
	}
	return slices.Contains(strings.Fields(legacyByDefault), locale)
}

// isUTF8 also knows UTF-8 by its Windows code page.
func isUTF8(charset string) bool {
	return strings.HasPrefix(charset, "utf-8") || strings.HasPrefix(charset, "utf8") || charset == "65001"
}

// legacyByDefault lists the locales for which glibc takes an older character
// set when none is named. Its other locales, such as en_IN, have only UTF-8.
const legacyByDefault = `
	aa_dj af_za an_es ar_ae ar_bh ar_dz ar_eg ar_iq ar_jo ar_kw ar_lb ar_ly ar_ma ar_om ar_qa ar_sa ar_sd ar_sy
	ar_tn ar_ye ast_es be_by bg_bg br_fr bs_ba ca_ad ca_es ca_fr ca_it cs_cz cy_gb da_dk de_at de_be de_ch de_de
	de_it de_lu el_gr el_cy en_au en_bw en_ca en_dk en_gb en_hk en_ie en_nz en_ph en_sg en_us en_za en_zw es_ar
	es_bo es_cl es_co es_cr es_do es_ec es_es es_gt es_hn es_mx es_ni es_pa es_pe es_pr es_py es_sv es_us es_uy
	es_ve et_ee eu_es eu_fr fi_fi fo_fo fr_be fr_ca fr_ch fr_fr fr_lu ga_ie gd_gb gl_es gv_gb he_il hr_hr hsb_de
	hu_hu id_id is_is it_ch it_it ka_ge kk_kz kl_gl ku_tr kw_gb lg_ug lt_lt lv_lv mg_mg mi_nz mk_mk ms_my mt_mt
	nb_no nl_be nl_nl nn_no oc_fr om_ke pl_pl pt_br pt_pt ro_ro ru_ru ru_ua sk_sk sl_si so_dj so_ke so_so sq_al
	st_za sv_fi sv_se tg_tj th_th tl_ph tr_cy tr_tr uk_ua uz_uz wa_be xh_za yi_us zh_cn zh_hk zh_sg zh_tw zu_za`
